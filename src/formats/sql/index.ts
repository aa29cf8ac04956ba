import type { FormatTable } from '../definition.ts';

export const SQL_FORMATS: FormatTable = {};
