import type { Section } from '../definition.ts';

export const PIGGYBANK_SECTIONS: readonly Section[] = [];
