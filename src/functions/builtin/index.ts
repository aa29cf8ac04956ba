import { BUILTIN, type Section } from '../definition.ts';
import { aggregates } from './aggregates.ts';
import { concat } from './concat.ts';
import { sizes } from './sizes.ts';
import { tokenize } from './tokenize.ts';

export const BUILTIN_SECTIONS: readonly Section[] = [
  { title: 'Aggregates', javaPackage: BUILTIN, functions: aggregates },
  { title: 'Tuples, bags and maps', javaPackage: BUILTIN, functions: sizes },
  { title: 'Text', javaPackage: BUILTIN, functions: concat },
  { title: 'Text', javaPackage: BUILTIN, functions: tokenize },
];
