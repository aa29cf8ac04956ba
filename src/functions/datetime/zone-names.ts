import { type DateTime, offsetText } from '../../values/datetime.ts';
import { withinIntl } from '../../values/zone.ts';
import { JAVA_ZONE_NAMES } from './java-zone-names.ts';

const names = new Map<string, readonly [short: string, long: string]>();

export function zoneId({ zone }: DateTime): string {
  return typeof zone === 'string' ? zone : zone === 0 ? 'UTC' : offsetText(zone);
}

/** Such as `PST` and `Pacific Standard Time`. A zone that has no name goes by its offset. */
export function zoneNames(date: DateTime): readonly [short: string, long: string] {
  const { zone } = date;
  if (typeof zone === 'number') return [zoneId(date), zone === 0 ? 'Coordinated Universal Time' : zoneId(date)];
  const key = `${zone} ${date.offset()}`;
  const found = names.get(key) ?? lookUp(zone, date);
  names.set(key, found);
  return found;
}

function lookUp(timeZone: string, date: DateTime): readonly [string, string] {
  const parts = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'long' }).formatToParts(
    withinIntl(date.millis),
  );
  const name = parts.find((part) => part.type === 'timeZoneName')?.value ?? 'GMT';
  if (name.startsWith('GMT')) return [name.slice(3) || '+00:00', name.slice(3) || '+00:00'];
  const [short = name.replace(/[^A-Z]/g, ''), long = name] = JAVA_ZONE_NAMES[name] ?? [];
  return [short, long];
}
