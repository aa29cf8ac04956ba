import { registerCases } from './register.ts';

registerCases('plain');
