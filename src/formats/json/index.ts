import type { FormatTable } from '../definition.ts';

export const JSON_FORMATS: FormatTable = {};
