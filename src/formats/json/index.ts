import type { FormatTable } from '../definition.ts';
import { elephantBirdLoader } from './elephant-bird.ts';
import { jsonLoader } from './json-loader.ts';
import { jsonStorage } from './json-storage.ts';

export const JSON_FORMATS: FormatTable = {
  'org.apache.pig.builtin.JsonLoader': jsonLoader,
  'org.apache.pig.builtin.JsonStorage': jsonStorage,
  'com.twitter.elephantbird.pig.load.JsonLoader': elephantBirdLoader,
};
