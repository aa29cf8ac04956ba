import type { FormatTable } from '../definition.ts';
import { csvExcelStorage, plainCsvLoader } from './csv.ts';
import { fixedWidthLoader } from './fixed-width-loader.ts';
import { fixedWidthStorer } from './fixed-width-storer.ts';
import { combinedLogLoader, commonLogLoader, myRegExLoader } from './regex-loaders.ts';
import { xmlLoader } from './xml.ts';

export const TEXT_FORMATS: FormatTable = {
  'org.apache.pig.piggybank.storage.CSVExcelStorage': csvExcelStorage,
  'org.apache.pig.piggybank.storage.CSVLoader': plainCsvLoader,
  'org.apache.pig.piggybank.storage.FixedWidthLoader': fixedWidthLoader,
  'org.apache.pig.piggybank.storage.FixedWidthStorer': fixedWidthStorer,
  'org.apache.pig.piggybank.storage.MyRegExLoader': myRegExLoader,
  'org.apache.pig.piggybank.storage.XMLLoader': xmlLoader,
  'org.apache.pig.piggybank.storage.apachelog.CombinedLogLoader': combinedLogLoader,
  'org.apache.pig.piggybank.storage.apachelog.CommonLogLoader': commonLogLoader,
};
