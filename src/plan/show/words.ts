import { Secrets } from '../../diagnostics/secrets.ts';
import type { FormatUse } from '../../values/signature.ts';

/** Takes passwords out of a text. */
export type Hide = (text: string) => string;

const ESCAPES: Readonly<Record<string, string>> = { '\t': '\\t', '\n': '\\n', '\r': '\\r', "'": "\\'", '\\': '\\\\' };
const UNITS = ['B', 'KB', 'MB', 'GB', 'TB', 'PB'];

const escaped = (char: string): string => ESCAPES[char] ?? `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** One line that is safe for a terminal and for XML. */
export const oneLine = (text: string): string => text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, escaped);

export const quoted = (text: string): string => `'${oneLine(text.replace(/['\\]/g, escaped))}'`;

export function clipped(text: string, width: number): string {
  return text.length <= width ? text : `${text.slice(0, width - 1).replace(/\p{Cs}$/u, '')}…`;
}

/** Breaks a line at spaces, and within a word that is too long. */
export function wrapped(text: string, width: number): string[] {
  return text.match(new RegExp(` *\\S.{0,${width - 1}}(?= |$)| *\\S{${width}}`, 'gsu')) ?? [];
}

/** For the content and the attributes of XML and HTML. */
export const markup = (text: string): string => text.replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);

export const countText = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

export const counted = (count: number, noun: string): string => `${countText(count)} ${noun}${count === 1 ? '' : 's'}`;

export function bytesText(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(1, bytes)) / 10), UNITS.length - 1);
  const amount = bytes / 1024 ** power;
  return `${amount.toFixed(power > 0 && amount < 100 ? 1 : 0)} ${UNITS[power]}`;
}

/** `'sales' USING PigStorage(',')`. Plain `PigStorage()` goes without saying. */
export function placeText(location: string, { name, options }: FormatUse, hide: Hide): string {
  const isDefault = name === 'PigStorage' && options.length === 0;
  const text = quoted(location) + (isDefault ? '' : ` USING ${oneLine(name)}(${options.map(quoted).join(', ')})`);
  // A password that a command or the environment gave is in no script, so it is also looked for here.
  const own = new Secrets();
  own.note(text);
  return hide(own.hide(text));
}
