import type { FormatTable } from '../definition.ts';
import { dbStorage } from './db-storage.ts';

export const SQL_FORMATS: FormatTable = { 'org.apache.pig.piggybank.storage.DBStorage': dbStorage };
