import { javaTrim } from '../../../values/parse-number.ts';
import { decodeUtf8 } from '../../../values/utf8.ts';
import type { TaskContext } from '../../definition.ts';

export interface Url {
  readonly host: string;
  readonly path: string;
  readonly query: string | undefined;
}

const PARTS = /^(?:url:)?(?:https?|ftp|file|mailto|netdoc):(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?/i;
const HOST_AND_PORT = /^(\[[\da-f:.]+\]|[^:[][^:]*|)(?::(?:\+?(\d+)|-1)?)?$/i;
const MAX_PORT = 0x7fffffff;

/** Splits a URL as `java.net.URL` does. JavaScript's `URL` rewrites hosts, and refuses other text than Java does. */
export function parseUrl(text: string): Url | null {
  const parts = PARTS.exec(javaTrim(text));
  if (parts === null) return null;
  const [, authority = '', path, query] = parts;
  const at = authority.indexOf('@');
  const server = HOST_AND_PORT.exec(at === authority.lastIndexOf('@') ? authority.slice(at + 1) : '');
  return server === null || Number(server[2]) > MAX_PORT ? null : { host: server[1], path, query };
}

/** Java's `URLDecoder`, with null for a malformed escape. */
export function decodeQuery(text: string, context: TaskContext): string | null {
  if (/%(?![\da-f]{2})/i.test(text)) {
    context.warn('a URL had a % that starts no escape');
    return null;
  }
  return text
    .replaceAll('+', ' ')
    .replace(/(?:%[\da-f]{2})+/gi, (escapes) => decodeUtf8(Buffer.from(escapes.replaceAll('%', ''), 'hex')));
}
