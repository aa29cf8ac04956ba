import { BUILTIN, type Section } from '../definition.ts';
import { aggregates } from './aggregates.ts';
import { builders } from './builders.ts';
import { concat } from './concat.ts';
import { dimensions } from './dimensions.ts';
import { generators } from './generators.ts';
import { letterCase } from './letter-case.ts';
import { math } from './math.ts';
import { patterns } from './patterns.ts';
import { rounding } from './rounding.ts';
import { sizes } from './sizes.ts';
import { text } from './text.ts';
import { tokenize } from './tokenize.ts';

export const BUILTIN_SECTIONS: readonly Section[] = [
  { title: 'Aggregates', javaPackage: BUILTIN, functions: aggregates },
  { title: 'Tuples, bags and maps', javaPackage: BUILTIN, functions: sizes },
  { title: 'Tuples, bags and maps', javaPackage: BUILTIN, functions: builders },
  { title: 'Tuples, bags and maps', javaPackage: BUILTIN, functions: dimensions },
  { title: 'Text', javaPackage: BUILTIN, functions: concat },
  { title: 'Text', javaPackage: BUILTIN, functions: tokenize },
  { title: 'Text', javaPackage: BUILTIN, functions: text },
  { title: 'Text', javaPackage: BUILTIN, functions: letterCase },
  { title: 'Regular expressions', javaPackage: BUILTIN, functions: patterns },
  { title: 'Math', javaPackage: BUILTIN, functions: math },
  { title: 'Math', javaPackage: BUILTIN, functions: rounding },
  { title: 'Other functions', javaPackage: BUILTIN, functions: generators },
];
