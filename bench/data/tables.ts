import * as core from './core.ts';
import * as logs from './logs.ts';
import * as pigmix from './pigmix.ts';
import type { Table } from './table.ts';
import * as tpch from './tpch.ts';

/** Every table, by the name that the jobs use. */
export const TABLES: Readonly<Record<string, Table>> = { ...core, ...pigmix, ...tpch, ...logs };
