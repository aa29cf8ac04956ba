import { load } from '../built.ts';

export const v8 = (): typeof import('node:v8') => load('node:v8');
