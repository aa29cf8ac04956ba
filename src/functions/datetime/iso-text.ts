import { u8 } from '../../runtime/heap.ts';
import { DOT, LETTER_T } from '../../values/date-scanner.ts';
import { DateTime } from '../../values/datetime.ts';
import { defaultZone } from '../../values/zone.ts';
import { FixedLayout } from './fixed-layout.ts';

const DATE_SIZE = 'yyyy-MM-dd'.length;
const SECONDS_SIZE = 'yyyy-MM-ddTHH:mm:ss'.length;

/** The bits of a layout's number. */
const HAS_T = 1;
const HAS_MILLIS = 2;
const HAS_OFFSET = 4;
const DATE_ONLY = 8;

const layouts: (FixedLayout | undefined)[] = new Array(DATE_ONLY + 1);

function patternOf(form: number): string {
  if (form === DATE_ONLY) return 'yyyy-MM-dd';
  return `yyyy-MM-dd${form & HAS_T ? "'T'" : ' '}HH:mm:ss${form & HAS_MILLIS ? '.SSS' : ''}${form & HAS_OFFSET ? 'Z' : ''}`;
}

/** A guess from two bytes and the size. The layout checks it. */
function formOf(start: number, size: number): number {
  if (size < SECONDS_SIZE) return DATE_ONLY;
  const hasMillis = size > SECONDS_SIZE && u8[start + SECONDS_SIZE] === DOT;
  const hasOffset = size > SECONDS_SIZE + (hasMillis ? '.SSS'.length : 0);
  return (u8[start + DATE_SIZE] === LETTER_T ? HAS_T : 0) | (hasMillis ? HAS_MILLIS : 0) | (hasOffset ? HAS_OFFSET : 0);
}

/** The same as `DateTime.parse` for text on the heap, and faster for the usual forms. */
export function isoAt(start: number, end: number): DateTime | null {
  const form = formOf(start, end - start);
  layouts[form] ??= FixedLayout.of(patternOf(form));
  const zone = defaultZone();
  return layouts[form]?.read(start, end, zone, true) ?? DateTime.parseBytes(u8, start, end, zone);
}
