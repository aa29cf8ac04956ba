const MONTHS = 'January February March April May June July August September October November December';
const DAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday';
const DAY_MILLIS = 86_400_000;

/** Conversions that are made of others. */
const COMPOUND: Readonly<Record<string, string>> = {
  R: 'H:M',
  T: 'H:M:S',
  r: 'I:M:S P',
  D: 'm/d/y',
  F: 'Y-m-d',
  c: 'a b d H:M:S Z Y',
  h: 'b',
};

const padded = (value: number, width = 2): string => String(value).padStart(width, '0');

function zoneName(time: Date): string {
  const parts = new Intl.DateTimeFormat('en-US', { timeZoneName: 'short' }).formatToParts(time);
  return parts.find(({ type }) => type === 'timeZoneName')?.value ?? '';
}

function offset(time: Date): string {
  const minutes = Math.abs(time.getTimezoneOffset());
  return (time.getTimezoneOffset() > 0 ? '-' : '+') + padded(Math.floor(minutes / 60)) + padded(minutes % 60);
}

const FIELDS: Readonly<Record<string, (time: Date) => string | number>> = {
  H: (time) => padded(time.getHours()),
  I: (time) => padded(time.getHours() % 12 || 12),
  k: (time) => time.getHours(),
  l: (time) => time.getHours() % 12 || 12,
  M: (time) => padded(time.getMinutes()),
  S: (time) => padded(time.getSeconds()),
  L: (time) => padded(time.getMilliseconds(), 3),
  N: (time) => padded(time.getMilliseconds() * 1e6, 9),
  p: (time) => (time.getHours() < 12 ? 'am' : 'pm'),
  P: (time) => (time.getHours() < 12 ? 'AM' : 'PM'),
  z: offset,
  Z: zoneName,
  s: (time) => Math.trunc(time.getTime() / 1000),
  Q: (time) => time.getTime(),
  B: (time) => MONTHS.split(' ')[time.getMonth()],
  b: (time) => String(FIELDS.B(time)).slice(0, 3),
  A: (time) => DAYS.split(' ')[time.getDay()],
  a: (time) => String(FIELDS.A(time)).slice(0, 3),
  C: (time) => padded(Math.floor(time.getFullYear() / 100)),
  Y: (time) => padded(time.getFullYear(), 4),
  y: (time) => padded(time.getFullYear() % 100),
  j: (time) =>
    padded(
      (Date.UTC(time.getFullYear(), time.getMonth(), time.getDate()) - Date.UTC(time.getFullYear(), 0, 0)) / DAY_MILLIS,
      3,
    ),
  m: (time) => padded(time.getMonth() + 1),
  d: (time) => padded(time.getDate()),
  e: (time) => time.getDate(),
};

export const isTimeField = (letter: string): boolean => letter in FIELDS || letter in COMPOUND;

/** Java's `%t`, in the system's time zone. */
export function formatTime(millis: number, letter: string): string {
  const time = new Date(millis);
  return (COMPOUND[letter] ?? letter).replace(/[a-z]/gi, (field) => String(FIELDS[field](time)));
}
