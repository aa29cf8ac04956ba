import { PigError } from '../diagnostics/diagnostic.ts';
import { MILLIS_PER_DAY, MILLIS_PER_HOUR, MILLIS_PER_MINUTE } from './calendar.ts';
import { systemZoneId } from './system-zone.ts';

/** A fixed offset east of UTC in milliseconds, or an IANA id. UTC is always 0. */
export type Zone = number | string;

const UTC_ID = /^(?:Etc\/)?(?:UTC|UCT|GMT[+-]?0?|Zulu|Universal|Greenwich)$/;
const OFFSET = /^(?:[Zz]|([+-])([01]\d|2[0-3])(?:(:?)([0-5]\d)(?:\3([0-5]\d)(?:(?:[.,]|(?<!:..))(\d{1,3}))?)?)?)$/;
/** Intl knows no instant further from 1970. */
const MAX_INSTANT = 8.64e15;
const MAX_CACHED_DAYS = 100_000;

let chosenDefault: Zone | undefined;
const namedZones = new Map<string, NamedZone | null>();

/** Applies `pig.datetime.default.tz` to this thread. With no id, the machine's zone is the default. */
export function setDefaultZone(id: string | undefined): void {
  const zone = id === undefined ? undefined : parseZone(id);
  if (zone === null) {
    throw new PigError('unknown-time-zone', `'${id}' is not a time zone`, {
      hint: "use an offset such as '+02:00', or an id such as 'Europe/Paris'",
    });
  }
  chosenDefault = zone;
}

export function defaultZone(): Zone {
  chosenDefault ??= parseZone(systemZoneId()) ?? 0;
  return chosenDefault;
}

/** The zone of an offset or an id, or null if there is none. */
export function parseZone(id: string): Zone | null {
  if (id === '' || UTC_ID.test(id)) return 0;
  return parseOffset(id) ?? (namedZone(id) === null ? null : id);
}

/** Reads `Z`, `+02`, `-0330`, `+05:30` or a longer form with seconds. */
export function parseOffset(text: string): number | null {
  const match = OFFSET.exec(text);
  if (match === null) return null;
  const [, sign, hours = 0, , minutes = 0, seconds = 0, fraction = ''] = match;
  const size =
    Number(hours) * MILLIS_PER_HOUR +
    Number(minutes) * MILLIS_PER_MINUTE +
    Number(seconds) * 1000 +
    Number(fraction.padEnd(3, '0'));
  return sign === '-' ? 0 - size : size;
}

/** What to add to an instant to get the zone's wall-clock time. */
export function offsetAt(zone: Zone, millis: number): number {
  return typeof zone === 'number' ? zone : (namedZone(zone)?.offsetAt(millis) ?? 0);
}

/** The instant of a wall-clock time: the earlier one if the clocks show it twice, null if they skip it. */
export function instantOfLocal(zone: Zone, localMillis: number): number | null {
  const before = offsetAt(zone, localMillis - MILLIS_PER_DAY);
  if (offsetAt(zone, localMillis - before) === before) return localMillis - before;
  const after = offsetAt(zone, localMillis + MILLIS_PER_DAY);
  return offsetAt(zone, localMillis - after) === after ? localMillis - after : null;
}

function namedZone(id: string): NamedZone | null {
  let zone = namedZones.get(id);
  if (zone === undefined) {
    try {
      zone = new NamedZone(new Intl.DateTimeFormat('en-US', { timeZone: id, timeZoneName: 'longOffset' }));
    } catch {
      zone = null;
    }
    namedZones.set(id, zone);
  }
  return zone;
}

/** One UTC day of a zone, whose offset changes at most once. */
interface ZoneDay {
  readonly before: number;
  readonly change: number;
  readonly after: number;
}

class NamedZone {
  private readonly format: Intl.DateTimeFormat;
  private readonly days = new Map<number, ZoneDay>();

  constructor(format: Intl.DateTimeFormat) {
    this.format = format;
  }

  offsetAt(millis: number): number {
    const index = Math.floor(millis / MILLIS_PER_DAY);
    let day = this.days.get(index);
    if (day === undefined) {
      if (this.days.size >= MAX_CACHED_DAYS) this.days.clear();
      day = this.readDay(index * MILLIS_PER_DAY);
      this.days.set(index, day);
    }
    return millis < day.change ? day.before : day.after;
  }

  private readDay(start: number): ZoneDay {
    let low = start;
    let change = start + MILLIS_PER_DAY;
    const before = this.readOffset(low);
    const after = this.readOffset(change);
    while (before !== after && change - low > 1) {
      const middle = low + Math.floor((change - low) / 2);
      if (this.readOffset(middle) === before) low = middle;
      else change = middle;
    }
    return { before, change, after };
  }

  private readOffset(millis: number): number {
    const text = this.format.format(Math.max(-MAX_INSTANT, Math.min(millis, MAX_INSTANT)));
    return parseOffset(text.slice(text.indexOf('GMT') + 3)) ?? 0;
  }
}
