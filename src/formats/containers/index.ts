import type { FormatTable } from '../definition.ts';

export const CONTAINER_FORMATS: FormatTable = {};
