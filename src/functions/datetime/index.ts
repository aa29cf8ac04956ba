import type { Section } from '../definition.ts';

export const DATETIME_SECTIONS: readonly Section[] = [];
