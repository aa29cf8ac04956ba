/// <reference lib="esnext.disposable" preserve="true" />

import { resolve } from 'node:path';
import { unlessAborted } from '../diagnostics/abort.ts';
import type { Source } from '../diagnostics/span.ts';
import { checkProperty } from '../driver/commands/settings.ts';
import { ScriptFailure } from '../driver/failure.ts';
import { readScript } from '../driver/scripts.ts';
import { Session } from '../driver/session.ts';
import { pause, Workspace } from '../driver/workspace.ts';
import { ROWS_FORMAT } from '../formats/rows/index.ts';
import { bindText } from '../syntax/bound-text.ts';
import { javaScriptFunction } from '../udf/javascript/function.ts';
import { describeFields } from '../udf/javascript/keys.ts';
import type { Field, Row, Value } from '../udf/javascript/module-types.ts';
import { fromJavaScript, toJavaScript, toObject } from '../udf/javascript/values.ts';
import { parseSchema } from '../values/schema-parser.ts';
import { OPEN_TUPLE, tupleOf } from '../values/types.ts';
import { systemZone, zoneOf } from '../values/zone.ts';
import { checkArgument, checkName, declarations, resourcesOf, textOf } from './arguments.ts';
import { Calls } from './calls.ts';
import { CallbackError } from './recorder.ts';
import { readRows, writeRows } from './row-files.ts';
import { discard, Scratch } from './scratch.ts';
import type { CallOptions, PigOptions, ReadOptions, Report, Rows, RunOptions } from './types.ts';

const ZONE = 'pig.datetime.default.tz';
const BLOCKS_BETWEEN_PAUSES = 32;

/** A Pig Latin session. Aliases, macros, parameters and properties last from one call to the next. */
export class Pig {
  private readonly calls = new Calls(() => this.session.idle());
  private readonly scratch = new Scratch();
  private readonly workspace: Workspace;
  private readonly session: Session;
  /** Parameters that are set before the next script. */
  private readonly pending: Source[] = [];

  constructor(options: PigOptions = {}) {
    const { calls } = this;
    const { cwd = '.', env = process.env, params, properties = {}, skipOutputs } = options;
    const { secrets } = calls;
    calls.now(() => checkArgument(typeof cwd === 'string', 'a path for cwd', cwd));
    this.workspace = new Workspace({
      cwd: resolve(cwd),
      env,
      secrets,
      listener: (event) => calls.recorder.take(event),
    });
    for (const [name, value] of Object.entries(properties)) this.set(name, value);
    if (params) this.pending.push(calls.now(() => declarations(params, secrets)));
    this.session = calls.now(
      () => new Session(this.workspace, { resources: resourcesOf(options), checkOnly: skipOutputs, bootup: false }),
    );
  }

  /** Sets a property, as SET does. */
  set(name: string, value: string | number | boolean): void {
    this.calls.now(() => {
      const text = textOf(value, `the property '${name}'`);
      checkProperty(name, text);
      if (name === ZONE) zoneOf(text);
      this.workspace.properties.set(name, text);
    });
  }

  /** Lets scripts call a function. `returns` is the schema of its result, such as `score: double`. */
  define(name: string, returns: string, implementation: (...args: never[]) => unknown): void {
    const run = (...args: never[]): unknown => {
      try {
        return implementation(...args);
      } catch (error) {
        this.calls.recorder.cause = error;
        throw error;
      }
    };
    this.calls.now(() => {
      checkName(name, 'a function');
      checkArgument(typeof returns === 'string', `the schema of the result of ${name}, such as 'n: int'`, returns);
      checkArgument(typeof implementation === 'function', `a function for ${name}`, implementation);
      // A closure may count or remember, so equal calls are not merged.
      this.session.define(name, javaScriptFunction({ name, returns, run, volatile: true }));
    });
  }

  /** Runs Pig Latin: a whole script, or some more statements. */
  run(script: string, options: RunOptions = {}): Promise<Report> {
    return this.runSource(options, () => {
      checkArgument(typeof script === 'string', 'a script as a string', script);
      return { name: 'script', text: script };
    });
  }

  runFile(path: string, options: RunOptions = {}): Promise<Report> {
    return this.runSource(options, () => {
      checkArgument(typeof path === 'string', "a script's path", path);
      return readScript(path, this.workspace);
    });
  }

  /** Makes a relation of rows. `schema` is written as after AS, such as `name: chararray, age: int`. */
  supply(alias: string, schema: string, rows: Rows, options: CallOptions = {}): Promise<void> {
    return this.takeRows(alias, schema, rows, options, (load, signal) => this.session.run(load, signal));
  }

  /** From now on, a statement that assigns to the alias gives these rows instead. */
  replace(alias: string, schema: string, rows: Rows, options: CallOptions = {}): Promise<void> {
    return this.takeRows(alias, schema, rows, options, async (load) => this.session.replace(alias, load));
  }

  /** A relation's fields, or undefined if it has no schema. */
  schema(alias: string, options: CallOptions = {}): Promise<Field[] | undefined> {
    return this.calls.inTurn(options, async () => {
      checkName(alias, 'an alias');
      const { schema } = await this.session.output(alias);
      return schema && describeFields(schema);
    });
  }

  /** Computes a relation, and gives its rows one by one, in bounded memory. */
  rows<Item = Value[]>(alias: string, options: ReadOptions & { tuples: 'arrays' }): AsyncIterableIterator<Item>;
  rows<Item = Row>(alias: string, options?: ReadOptions): AsyncIterableIterator<Item>;
  async *rows(alias: string, options: ReadOptions = {}): AsyncIterableIterator<unknown> {
    const signal = this.calls.signalFor(options.signal);
    for await (const block of this.blocks(alias, options)) {
      for (const row of block) {
        signal.throwIfAborted();
        yield row;
      }
    }
  }

  /** Computes a relation, and gives all its rows. */
  collect<Item = Value[]>(alias: string, options: ReadOptions & { tuples: 'arrays' }): Promise<Item[]>;
  collect<Item = Row>(alias: string, options?: ReadOptions): Promise<Item[]>;
  async collect(alias: string, options: ReadOptions = {}): Promise<unknown[]> {
    const rows: unknown[] = [];
    for await (const block of this.blocks(alias, options)) for (const row of block) rows.push(row);
    return rows;
  }

  /** Cancels what is running, and removes the temporary files. */
  async close(): Promise<void> {
    await this.calls.close();
    await this.session.close();
    this.scratch.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  private runSource(options: RunOptions, read: () => Source): Promise<Report> {
    return this.calls.inTurn(options, async (signal) => {
      if (options.params) this.pending.push(declarations(options.params, this.calls.secrets));
      for (const source of [...this.pending.splice(0), read()]) await this.session.run(source, signal);
      const report = this.calls.report();
      if (report.failed.length > 0) throw new ScriptFailure('job', []);
      return report;
    });
  }

  /** The rows are taken before the call's turn, since they may come from another call on this session. */
  private async takeRows(
    alias: string,
    schema: string,
    rows: Rows,
    options: CallOptions,
    use: (load: Source, signal: AbortSignal) => Promise<void>,
  ): Promise<void> {
    const { calls } = this;
    const signal = calls.signalFor(options.signal);
    const folder = calls.now(() => this.scratch.newFolder(), signal);
    try {
      checkName(alias, 'an alias');
      checkArgument(typeof schema === 'string', `the schema of ${alias}, such as 'name: chararray, age: int'`, schema);
      const zone = this.workspace.properties.get(ZONE);
      const convert = fromJavaScript(tupleOf(parseSchema(schema)), zone === undefined ? systemZone() : zoneOf(zone));
      await unlessAborted(writeRows({ alias, rows, convert }, folder, signal), signal);
      const location = `file:${folder.replace(/[*?[\]{},]/g, '\\$&')}`;
      const text = `${alias} = LOAD '${bindText(location)}' USING ${ROWS_FORMAT}('${bindText(schema)}');`;
      calls.aliases.set(location, alias);
      await calls.inTurn(options, () => use({ name: `the rows of ${alias}`, text }, signal));
    } catch (error) {
      discard(folder);
      throw calls.failure(error, signal);
    }
  }

  private async *blocks(alias: string, options: ReadOptions): AsyncGenerator<unknown[]> {
    const { calls, session } = this;
    const signal = calls.signalFor(options.signal);
    const folder = calls.now(() => this.scratch.newFolder(), signal);
    try {
      const { schema, report } = await calls.inTurn(options, async () => {
        checkName(alias, 'an alias');
        const output = await session.output(alias);
        const target = { location: alias, base: folder, format: { name: ROWS_FORMAT, options: [] } };
        await session.runOutputs([{ output: { ...output, target }, into: folder }], signal);
        return { schema: output.schema, report: calls.report() };
      });
      notify(options.onReport, report);
      const convert = (options.tuples === 'arrays' ? toJavaScript : toObject)(
        schema ? tupleOf(schema) : OPEN_TUPLE,
        options,
      );
      let count = 0;
      for (const block of readRows(folder)) {
        yield block.map((row) => convert(row));
        if (++count % BLOCKS_BETWEEN_PAUSES === 0) await pause(signal);
      }
    } catch (error) {
      throw calls.failure(error, signal);
    } finally {
      discard(folder);
    }
  }
}

function notify(onReport: ReadOptions['onReport'], report: Report): void {
  try {
    onReport?.(report);
  } catch (error) {
    throw new CallbackError('onReport', error);
  }
}
