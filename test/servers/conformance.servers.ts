import { registerCases } from '../conformance/register.ts';

registerCases('plain', { hosted: true });
registerCases('tiny', { hosted: true });
