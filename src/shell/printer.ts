import { render } from '../diagnostics/render.ts';
import type { BatchSummary, Listener } from '../driver/events.ts';
import type { CommandIo } from './io.ts';
import { ProgressLine } from './progress.ts';

export const NEWLINE = 10;

/** In Pig's words, which people search their logs for. */
function summaryText({ read, stored, failed }: BatchSummary): string {
  const verdict = failed.length === 0 ? 'Success!' : stored.length === 0 ? 'Failed!' : 'Some jobs have failed!';
  const inputs = read.map(
    ({ location, records, bytes }) => `Successfully read ${records} records (${bytes} bytes) from: "${location}"`,
  );
  const outputs = [
    ...stored.map(
      ({ location, records, bytes }) => `Successfully stored ${records} records (${bytes} bytes) in: "${location}"`,
    ),
    ...failed.map((location) => `Failed to produce result in "${location}"`),
  ];
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? ['', title, ...lines] : [];
  return [verdict, ...section('Input(s):', inputs), ...section('Output(s):', outputs), ''].join('\n');
}

/** Results go to standard output, and everything else to standard error. */
export function printer(io: CommandIo): Listener {
  const progress = new ProgressLine(io);
  const result = (bytes: Uint8Array): unknown => {
    progress.makeWay(bytes.at(-1) === NEWLINE);
    return io.stdout(bytes);
  };
  const message = (text: string): unknown => {
    progress.makeWay(text.endsWith('\n'));
    return io.stderr(text);
  };
  return (event) => {
    switch (event.kind) {
      case 'bytes':
        return event.bytes.length > 0 ? result(event.bytes) : undefined;
      case 'line':
        return result(Buffer.from(`${event.text}\n`));
      case 'log':
        return message(event.text);
      case 'diagnostic':
        return message(`${render(event.diagnostic, { color: io.color?.() })}\n`);
      case 'batch':
        return message(summaryText(event.summary));
      case 'progress':
        return progress.update(event.progress);
      case 'job':
        return undefined;
    }
  };
}

export function bugText(error: unknown, { env }: Pick<CommandIo, 'env'>): string {
  const debugging = env.TROTTER_DEBUG === '1';
  const detail = debugging && error instanceof Error ? error.stack : String(error);
  const advice = debugging ? '' : ' Run again with TROTTER_DEBUG=1 for the details to report.';
  return `error[internal]: ${detail}\n  = This is a bug in Trotter, not in your script.${advice}\n`;
}
