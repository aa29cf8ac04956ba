// The one conversion between plain JavaScript values and boxed ones. Each converter is built once for its type.
export { type FromJavaScript, fromJavaScript } from './from-javascript.ts';
export { Mismatch, shown } from './mismatch.ts';
export { type Style, toJavaScript, toObject } from './to-javascript.ts';
