import { appendFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { PigError } from '../../diagnostics/diagnostic.ts';
import type { Reading } from '../../formats/definition.ts';
import type { LineReader } from '../../formats/line-reader.ts';
import { attempt } from '../../fs/errors.ts';
import { chunksOf, exists } from '../../fs/operations.ts';
import { join } from '../../fs/urls.ts';
import { tailOf } from '../../hosts/descriptors.ts';
import { KB, u8 } from '../../runtime/heap.ts';
import { Region } from '../../runtime/region.ts';
import { type Command, leavesFolder } from './command.ts';
import { Filter, programOf } from './filter.ts';
import { chunksAt, keepFile } from './kept-files.ts';
import { OutputLines } from './output-lines.ts';
import { type WorkingFolder, workingFolderOf } from './working-folder.ts';

/** What a pipe holds, so that one write takes it all while the command works on the last. */
const BATCH_BYTES = 64 * KB;
const SHOWN_LOG_BYTES = 64 * KB;
const SHOWN_COMMAND_LENGTH = 80;

/** One STREAM of a stage. */
export interface StreamUse {
  readonly origin: Command;
  readonly names: Reading['names'];
  /** The folder of the STORE that its rows lead to, if they lead to one. */
  readonly folder: string | undefined;
  readonly site: number;
}

interface StreamContext extends Pick<Reading, 'properties' | 'report'> {
  site: number;
  readonly taskId: number;
}

/** Runs one command for each task, from the task's first row on. */
export class Streamer {
  /** Generated code prints rows here. */
  readonly region = Region.feeding(BATCH_BYTES, (start, end) => this.send(u8.subarray(start, end)));
  /** And it finds the command's rows here, whenever `scan` is called. */
  readonly reader: LineReader;
  private readonly use: StreamUse;
  private readonly context: StreamContext;
  private readonly lines: OutputLines;
  private readonly name: string;
  private folder: WorkingFolder | undefined;
  private filter: Filter | undefined;

  constructor(use: StreamUse, context: StreamContext, scan: () => void) {
    this.use = use;
    this.context = context;
    const { text, delimiters } = use.origin;
    const [shown] = text.slice(0, SHOWN_COMMAND_LENGTH).split('\n');
    this.name = `the command \`${shown}${shown === text ? '' : '...'}\``;
    this.lines = new OutputLines(delimiters.output, use.names, context.report.bind(context), () => {
      scan();
      context.site = use.site;
    });
    this.reader = this.lines.reader;
  }

  /** The task has no more rows. */
  finish(): void {
    this.region.flush();
    if (this.folder === undefined) return;
    this.context.site = this.use.site;
    const filter = this.started();
    filter.finish();
    const { outputFile } = this.use.origin;
    if (outputFile !== undefined) for (const chunk of this.written(outputFile)) this.lines.add(chunk);
    this.lines.finish();
    this.keepFiles(filter);
  }

  /** Ends the task's command if it still runs, and gives what it wrote to standard error. */
  close(): string {
    const log = this.filter && tailOf(this.filter.child.log, SHOWN_LOG_BYTES);
    this.filter?.close();
    this.folder?.close();
    this.filter = this.folder = undefined;
    if (!log?.text) return '';
    const heading = log.isCut ? `[${this.name} printed more, and this is the end of it]\n` : '';
    return heading + log.text + (log.text.endsWith('\n') ? '' : '\n');
  }

  private send(bytes: Uint8Array): void {
    const { context, use } = this;
    const { site } = context;
    context.site = use.site;
    const { inputFile } = use.origin;
    if (inputFile === undefined) this.started().send(bytes);
    else {
      const flag = this.folder === undefined ? 'w' : 'a';
      const path = this.pathOf(inputFile);
      attempt('write to', path, () => appendFileSync(path, bytes, { flag }));
    }
    context.site = site;
  }

  private workingFolder(): string {
    this.folder ??= workingFolderOf(this.use.origin);
    return this.folder.path;
  }

  private pathOf(name: string): string {
    const folder = this.workingFolder();
    return resolve(leavesFolder(name) ? this.use.origin.cwd : folder, name);
  }

  private started(): Filter {
    const { origin } = this.use;
    this.filter ??= new Filter(programOf(origin, this.workingFolder(), this.context.properties), this.name, (bytes) => {
      if (origin.outputFile === undefined) this.lines.add(bytes);
    });
    return this.filter;
  }

  private written(name: string): Iterable<Uint8Array> {
    const path = this.pathOf(name);
    if (exists(path)) return chunksOf(path);
    throw new PigError('missing-command-file', `${this.name} did not write '${name}'`, {
      hint: 'it must make every file that its OUTPUT clause names',
    });
  }

  private keepFiles({ child }: Filter): void {
    const { origin, folder } = this.use;
    const { taskId } = this.context;
    if (folder === undefined) return;
    for (const name of origin.otherOutputs)
      keepFile(this.written(name), join(folder, leavesFolder(name) ? basename(name) : name), 'part', taskId);
    if (origin.logs && taskId < origin.logs.limit)
      keepFile(chunksAt(child.log), join(folder, '_logs', origin.logs.folder), 'task', taskId);
  }
}
