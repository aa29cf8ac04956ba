import { BUILTIN, type Section } from '../definition.ts';
import { aggregates } from './aggregates.ts';
import { assertion } from './assertion.ts';
import { bags } from './bags.ts';
import { bloom } from './bloom.ts';
import { builders } from './builders.ts';
import { concat } from './concat.ts';
import { dimensions } from './dimensions.ts';
import { generators } from './generators.ts';
import { letterCase } from './letter-case.ts';
import { maps } from './maps.ts';
import { math } from './math.ts';
import { patterns } from './patterns.ts';
import { pluck } from './pluck.ts';
import { rounding } from './rounding.ts';
import { sizes } from './sizes.ts';
import { sprintf } from './sprintf.ts';
import { statistics } from './statistics.ts';
import { text } from './text.ts';
import { tokenize } from './tokenize.ts';
import { typedForms } from './typed-forms.ts';

export const BUILTIN_SECTIONS: readonly Section[] = [
  { title: 'Aggregates', javaPackage: BUILTIN, functions: aggregates },
  { title: 'Aggregates', javaPackage: BUILTIN, functions: statistics },
  { title: 'Tuples, bags and maps', javaPackage: BUILTIN, functions: sizes },
  { title: 'Tuples, bags and maps', javaPackage: BUILTIN, functions: builders },
  { title: 'Tuples, bags and maps', javaPackage: BUILTIN, functions: bags },
  { title: 'Tuples, bags and maps', javaPackage: BUILTIN, functions: maps },
  { title: 'Tuples, bags and maps', javaPackage: BUILTIN, functions: pluck },
  { title: 'Tuples, bags and maps', javaPackage: BUILTIN, functions: dimensions },
  { title: 'Text', javaPackage: BUILTIN, functions: concat },
  { title: 'Text', javaPackage: BUILTIN, functions: tokenize },
  { title: 'Text', javaPackage: BUILTIN, functions: text },
  { title: 'Text', javaPackage: BUILTIN, functions: letterCase },
  { title: 'Text', javaPackage: BUILTIN, functions: sprintf },
  { title: 'Regular expressions', javaPackage: BUILTIN, functions: patterns },
  { title: 'Math', javaPackage: BUILTIN, functions: math },
  { title: 'Math', javaPackage: BUILTIN, functions: rounding },
  { title: 'Other functions', javaPackage: BUILTIN, functions: generators },
  { title: 'Other functions', javaPackage: BUILTIN, functions: bloom },
  { title: 'Other functions', javaPackage: BUILTIN, functions: assertion },
  { title: 'Typed forms', javaPackage: BUILTIN, functions: typedForms },
];
