import type { FormatTable } from '../definition.ts';

export const BINARY_FORMATS: FormatTable = {};
