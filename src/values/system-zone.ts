import { readlinkSync } from 'node:fs';

/** The id of this machine's time zone. Intl is asked last, because starting it takes tens of milliseconds. */
export function systemZoneId(): string {
  const setting = process.env.TZ?.replace(/^:/, '');
  if (setting !== undefined && !setting.startsWith('/')) return setting;
  const path = linkTarget(setting ?? '/etc/localtime');
  return /zoneinfo\/(?:posix\/)?(.+)$/.exec(path)?.[1] ?? new Intl.DateTimeFormat().resolvedOptions().timeZone ?? 'UTC';
}

function linkTarget(path: string): string {
  try {
    return readlinkSync(path);
  } catch {
    return path;
  }
}
