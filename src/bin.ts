#!/usr/bin/env node
// Built as dist/pig.cjs, the command.
import { compileBundle, runBundle } from './launcher.ts';

void runBundle(compileBundle(), require).main();
