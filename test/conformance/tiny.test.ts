import { registerCases } from './register.ts';

registerCases('tiny');
