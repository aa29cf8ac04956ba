/** Up to this length, a loop beats the call into the decoder. */
const SHORT_TEXT = 12;

let decoder: InstanceType<typeof TextDecoder> | undefined;

/** Bytes that are not UTF-8 become U+FFFD. */
export function decodeUtf8(bytes: Uint8Array, start = 0, end: number = bytes.length): string {
  if (end - start <= SHORT_TEXT) {
    let text = '';
    let at = start;
    while (at < end && bytes[at] < 0x80) text += String.fromCharCode(bytes[at++]);
    if (at === end) return text;
  }
  decoder ??= new TextDecoder('utf-8', { ignoreBOM: true });
  return decoder.decode(end - start === bytes.length ? bytes : bytes.subarray(start, end));
}
