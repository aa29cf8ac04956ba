import type { FormatTable } from '../definition.ts';

export const TEXT_FORMATS: FormatTable = {};
