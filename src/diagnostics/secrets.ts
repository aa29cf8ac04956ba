import type { Diagnostic } from './diagnostic.ts';
import {
  argumentPasswords,
  macroArguments,
  macroPositions,
  parameterValues,
  type Range,
  urlPasswords,
} from './password-places.ts';

const HIDDEN = '***';
/** Parameters that are taken for passwords even where their use is not in sight. */
const USUAL_NAMES = String.raw`\w{0,30}(?:password|passwd)|db_?(?:pass|pwd)`;
const REFERENCE = /(?<!\\)\$\{?(_*[a-z]\w*)\}?/gi;
/** How many parameters and macros a password is followed through. */
const MAX_STEPS = 16;
/** A shorter password is hidden only in quotes, or it would blot out ordinary words. */
const DISTINCTIVE_LENGTH = 4;
const MAX_VALUE_LENGTH = 1000;

function patternOf(value: string): string {
  const escaped = value.slice(0, MAX_VALUE_LENGTH).replace(/[^\w\s]/g, '\\$&');
  if (value.length < DISTINCTIVE_LENGTH) return `(?<=['"])${escaped}(?=['"])`;
  return /^[a-z]+$/i.test(value) ? `(?<![a-z])${escaped}(?![a-z])` : escaped;
}

export function withoutValues(text: string, values: readonly string[]): string {
  const longestFirst = values.filter(Boolean).sort((a, b) => b.length - a.length);
  return longestFirst.length === 0
    ? text
    : text.replace(new RegExp(longestFirst.map(patternOf).join('|'), 'g'), HIDDEN);
}

/** Keeps the length and the lines, so that spans still fit. */
function blotted(text: string, ranges: readonly Range[]): string {
  let result = '';
  for (const [start, end] of ranges.toSorted((a, b) => a[0] - b[0])) {
    result += text.slice(result.length, start);
    result += text.slice(result.length, end).replace(/[^\r\n]/g, '*');
  }
  return result + text.slice(result.length);
}

/** The places of passwords in each text, found by following them back through parameters and macros. */
function findPasswords(texts: readonly string[]): Map<string, Range[]> {
  const names = new Set([USUAL_NAMES]);
  const places = new Map<string, Range[]>();
  for (let step = 0, known = 0; step < MAX_STEPS && known < names.size; step++) {
    known = names.size;
    const pattern = [...names].join('|');
    const macros = macroPositions(texts, pattern);
    for (const text of texts) {
      const ranges = [
        ...argumentPasswords(text),
        ...urlPasswords(text),
        ...parameterValues(text, pattern),
        ...macroArguments(text, macros),
      ];
      for (const range of ranges) for (const [, name] of text.slice(...range).matchAll(REFERENCE)) names.add(name);
      // A parameter's name is no secret.
      const isValue = (range: Range): boolean => !/^\$\{?_*[a-z]\w*\}?$/i.test(text.slice(...range));
      places.set(text, ranges.filter(isValue));
    }
  }
  return places;
}

/** Keeps database passwords out of messages. It looks for them only once there is a message. */
export class Secrets {
  private readonly texts = new Set<string>();
  private places: Map<string, Range[]> | undefined;

  /** Adds a script, a parameter file or a parameter. */
  note(text: string): void {
    if (!this.texts.has(text)) this.places = undefined;
    this.texts.add(text);
  }

  /** A message with no password in it. */
  hide(message: string): string {
    const values = [...this.found()].flatMap(([text, ranges]) => ranges.map((range) => text.slice(...range)));
    // A quote in a parameter's value ends the string, and the parser then speaks of the pieces.
    const forms = values.flatMap((value) => [value, value.replace(/\\(.)/g, '$1'), ...value.split(/\\?'/)]);
    return withoutValues(blotted(message, urlPasswords(message)), [...new Set(forms)]);
  }

  /** A script of the same length, with no password in it. */
  hideInSource(text: string): string {
    this.note(text);
    return blotted(text, this.found().get(text) ?? []);
  }

  redact(diagnostic: Diagnostic): Diagnostic {
    const { span, message, hint } = diagnostic;
    const text = span ? this.hideInSource(span.source.text) : '';
    // A fault inside a password, such as a dollar sign, is worded with a part of it.
    const isInside = span && /^['`]?\*+['`]?$/.test(text.slice(span.start, span.end));
    const parts = isInside ? (span.source.text.slice(span.start, span.end).match(/\w+/g) ?? []) : [];
    const hide = (words: string): string => withoutValues(this.hide(words), parts);
    return {
      ...diagnostic,
      message: hide(message),
      ...(hint && { hint: hide(hint) }),
      ...(span && text !== span.source.text && { span: { ...span, source: { ...span.source, text } } }),
    };
  }

  private found(): Map<string, Range[]> {
    this.places ??= findPasswords([...this.texts]);
    return this.places;
  }
}
