import type { FunctionTable, Section } from '../definition.ts';
import { decode } from './decode.ts';
import { extremes } from './extremes.ts';
import { dateExtractor } from './logs/date-extractor.ts';
import { referrers } from './logs/referrers.ts';
import { math } from './math.ts';
import { numberTests } from './number-tests.ts';
import { over } from './over/index.ts';
import { sameAs } from './reuse.ts';
import { stitch } from './stitch.ts';
import { strings } from './strings.ts';
import { util } from './util.ts';
import { xml } from './xml/index.ts';

const EVALUATION = 'org.apache.pig.piggybank.evaluation';

const windows = (): FunctionTable => ({ Over: over(), Stitch: stitch() });
const webLogs = (): FunctionTable => ({ DateExtractor: dateExtractor(), ...referrers() });
const statistics = (): FunctionTable => ({ COR: sameAs('COR'), COV: sameAs('COV') });

export const PIGGYBANK_SECTIONS: readonly Section[] = [
  { title: 'Piggybank: windows', javaPackage: EVALUATION, functions: windows },
  { title: 'Piggybank: extreme tuples', javaPackage: EVALUATION, functions: extremes },
  { title: 'Piggybank: tests for numbers', javaPackage: EVALUATION, functions: numberTests },
  { title: 'Piggybank: text', javaPackage: `${EVALUATION}.string`, functions: strings },
  { title: 'Piggybank: math', javaPackage: `${EVALUATION}.math`, functions: math },
  { title: 'Piggybank: statistics', javaPackage: `${EVALUATION}.stats`, functions: statistics },
  { title: 'Piggybank: labels', javaPackage: `${EVALUATION}.decode`, functions: decode },
  { title: 'Piggybank: utilities', javaPackage: `${EVALUATION}.util`, functions: util },
  { title: 'Piggybank: web logs', javaPackage: `${EVALUATION}.util.apachelogparser`, functions: webLogs },
  { title: 'Piggybank: XML', javaPackage: `${EVALUATION}.xml`, functions: xml },
];
