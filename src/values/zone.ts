import { PigError } from '../diagnostics/diagnostic.ts';
import { MILLIS_PER_DAY } from './calendar.ts';
import { DateScanner, MALFORMED } from './date-scanner.ts';
import { systemZoneId } from './system-zone.ts';

/** A fixed offset east of UTC in milliseconds, or an IANA id. UTC is always 0. */
export type Zone = number | string;

const UTC_ID = /^(?:Etc\/)?(?:UTC|UCT|GMT[+-]?0?|Zulu|Universal|Greenwich)$/;
/** Intl knows no instant further from 1970. */
const MAX_INSTANT = 8.64e15;
/** A power of two. Days that lie this far apart share a place in a zone's cache. */
const CACHED_DAYS = 65_536;
const MAX_CACHED_IDS = 10_000;

let chosenDefault: Zone | undefined;
const namedZones = new Map<string, NamedZone | null>();
let lastId = '';
let lastZone: NamedZone | null = null;

/** Applies `pig.datetime.default.tz` to this thread. With no id, the machine's zone is the default. */
export function setDefaultZone(id: string | undefined): void {
  chosenDefault = id === undefined ? undefined : zoneOf(id);
}

/** The zone of an offset or an id, which must exist. */
export function zoneOf(id: string): Zone {
  const zone = parseZone(id);
  if (zone !== null) return zone;
  throw new PigError('unknown-time-zone', `'${id}' is not a time zone`, {
    hint: "use an offset such as '+02:00', or an id such as 'Europe/Paris'",
  });
}

export function systemZone(): Zone {
  return parseZone(systemZoneId()) ?? 0;
}

export function defaultZone(): Zone {
  chosenDefault ??= systemZone();
  return chosenDefault;
}

/** The zone of an offset or an id, or null if there is none. */
export function parseZone(id: string): Zone | null {
  if (id === '' || UTC_ID.test(id)) return 0;
  return parseOffset(id) ?? (namedZone(id) === null ? null : id);
}

/** Reads `Z`, `+02`, `-0330`, `+05:30` or a longer form with seconds. */
function parseOffset(text: string): number | null {
  const scanner = new DateScanner().startText(text);
  const offset = scanner.offset();
  return offset === MALFORMED || scanner.at !== scanner.end ? null : offset;
}

/** What to add to an instant to get the zone's wall-clock time. */
export function offsetAt(zone: Zone, millis: number): number {
  return typeof zone === 'number' ? zone : (namedZone(zone)?.offsetAt(millis) ?? 0);
}

/** The instant of a wall-clock time: the earlier one if the clocks show it twice, NaN if they skip it. */
export function instantOfLocal(zone: Zone, localMillis: number): number {
  return typeof zone === 'number' ? localMillis - zone : instantInNamedZone(zone, localMillis);
}

/** The same, but a time that the clocks skip moves forward with them. */
export function instantAtOrAfter(zone: Zone, localMillis: number): number {
  const millis = instantOfLocal(zone, localMillis);
  return Number.isNaN(millis) ? localMillis - offsetAt(zone, localMillis - MILLIS_PER_DAY) : millis;
}

function instantInNamedZone(id: string, localMillis: number): number {
  const before = offsetAt(id, localMillis - MILLIS_PER_DAY);
  if (offsetAt(id, localMillis - before) === before) return localMillis - before;
  const after = offsetAt(id, localMillis + MILLIS_PER_DAY);
  return offsetAt(id, localMillis - after) === after ? localMillis - after : Number.NaN;
}

/** The nearest instant that Intl can show. */
export function withinIntl(millis: number): number {
  return Math.max(-MAX_INSTANT, Math.min(millis, MAX_INSTANT));
}

function namedZone(id: string): NamedZone | null {
  if (id !== lastId) {
    lastZone = findZone(id);
    lastId = id;
  }
  return lastZone;
}

function findZone(id: string): NamedZone | null {
  let zone = namedZones.get(id);
  if (zone === undefined) {
    try {
      zone = new NamedZone(new Intl.DateTimeFormat('en-US', { timeZone: id, timeZoneName: 'longOffset' }));
    } catch {
      zone = null;
    }
    if (namedZones.size >= MAX_CACHED_IDS) namedZones.clear();
    namedZones.set(id, zone);
  }
  return zone;
}

/** One UTC day of a zone, whose offset changes at most once. */
interface ZoneDay {
  readonly index: number;
  readonly before: number;
  readonly change: number;
  readonly after: number;
}

class NamedZone {
  private readonly format: Intl.DateTimeFormat;
  /** The cache, in pages of 256 days that are made on first use. */
  private readonly pages: (ZoneDay | undefined)[][] = new Array(CACHED_DAYS >> 8);

  constructor(format: Intl.DateTimeFormat) {
    this.format = format;
  }

  offsetAt(millis: number): number {
    const index = Math.floor(millis / MILLIS_PER_DAY);
    const place = index & (CACHED_DAYS - 1);
    this.pages[place >> 8] ??= new Array(256);
    const page = this.pages[place >> 8];
    let day = page[place & 255];
    if (day === undefined || day.index !== index) {
      day = this.readDay(index);
      page[place & 255] = day;
    }
    return millis < day.change ? day.before : day.after;
  }

  private readDay(index: number): ZoneDay {
    let low = index * MILLIS_PER_DAY;
    let change = low + MILLIS_PER_DAY;
    const before = this.readOffset(low);
    const after = this.readOffset(change);
    while (before !== after && change - low > 1) {
      const middle = low + Math.floor((change - low) / 2);
      if (this.readOffset(middle) === before) low = middle;
      else change = middle;
    }
    return { index, before, change, after };
  }

  private readOffset(millis: number): number {
    const text = this.format.format(withinIntl(millis));
    return parseOffset(text.slice(text.indexOf('GMT') + 3)) ?? 0;
  }
}
