export const JAVA_ZONE_NAMES: Readonly<Record<string, readonly [short: string, long?: string]>> = {};
