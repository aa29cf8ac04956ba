import { join } from 'node:path';
import { PigError } from '../../diagnostics/diagnostic.ts';
import { failingAs, ScriptFailure } from '../../driver/failure.ts';
import type { Session } from '../../driver/session.ts';
import type { Workspace } from '../../driver/workspace.ts';
import { EXIT } from '../exit-codes.ts';
import { versionText } from '../help.ts';
import type { CommandIo, Terminal } from '../io.ts';
import { bugText } from '../printer.ts';
import { complete } from './completion.ts';
import { editLine } from './editor.ts';
import { History } from './history.ts';
import { Keyboard } from './keyboard.ts';

const [PROMPT, CONTINUATION] = ['grunt> ', '>> '];
const HISTORY_FILE = '.trotter_history';
const CLEAR_SCREEN = '\x1b[H\x1b[2J';

class Grunt {
  private readonly session: Session;
  private readonly workspace: Workspace;
  private readonly io: CommandIo;
  private readonly terminal: Terminal;
  private readonly canDraw: boolean;
  private readonly keyboard: Keyboard;
  private readonly history: History;
  private running: AbortController | undefined;

  constructor(session: Session, workspace: Workspace, io: CommandIo, terminal: Terminal) {
    this.session = session;
    this.workspace = workspace;
    this.io = io;
    this.terminal = terminal;
    this.canDraw = io.env.TERM !== 'dumb' && terminal.output.isTTY === true;
    this.keyboard = new Keyboard(terminal, this.canDraw);
    this.history = new History(join(workspace.home, HISTORY_FILE), workspace.secrets);
    terminal.onInterrupt(() => (this.running ? this.running.abort() : this.keyboard.interrupt()));
    io.signal.addEventListener('abort', () => {
      this.running?.abort();
      this.keyboard.end();
    });
  }

  async converse(): Promise<void> {
    const { keyboard, history } = this;
    this.io.stderr(`${versionText()}\nTab completes, 'help' lists the commands, and Ctrl-D leaves.\n`);
    try {
      // An empty entry runs ~/.pigbootup, so that its aliases are there at the first prompt.
      for (let text: string | undefined = ''; text !== undefined; text = await this.readEntry()) {
        const command = /^(clear|exit)\s*;?$/i.exec(text.trim())?.[1].toLowerCase();
        if (command === 'exit') return;
        if (command === 'clear') this.terminal.output.write(this.canDraw ? CLEAR_SCREEN : '');
        else if (!(await this.run(text))) await this.skipWaitingLines();
        if (this.session.hasQuit || this.io.signal.aborted) return;
      }
    } finally {
      keyboard.release();
      history.close();
    }
  }

  /** Reads lines until they make whole statements. Undefined when the user leaves. */
  private async readEntry(): Promise<string | undefined> {
    const { keyboard, history, session } = this;
    for (let earlier = ''; ; ) {
      if (!keyboard.hasLine) history.save();
      const { text: line, by } = await editLine(keyboard, this.terminal.output, {
        prompt: earlier === '' ? PROMPT : CONTINUATION,
        history: history.entries,
        complete: (typed) => complete(earlier + typed, session, this.workspace.folder),
      });
      const text = earlier + line;
      if (by === 'hangup' || (by === 'end' && earlier === '')) return undefined;
      if (by === 'enter' && this.isIncomplete(text)) {
        earlier = `${text}\n`;
        continue;
      }
      if (by !== 'interrupt' || earlier !== '') history.add(text);
      if (by === 'enter' && text.trim() !== '') return text;
      if (by === 'end') this.io.stderr('note: the statement was not finished, and did not run. Up recalls it.\n');
      earlier = '';
    }
  }

  private isIncomplete(text: string): boolean {
    try {
      return this.session.isIncomplete(text);
    } catch {
      // Running the text meets the same fault, and reports it.
      return false;
    }
  }

  /** Whether all went well. No failure ends the shell. */
  private async run(text: string): Promise<boolean> {
    const { session, workspace, io } = this;
    const { failed } = session.tally;
    this.running = new AbortController();
    const { signal } = this.running;
    this.keyboard.release();
    if (!this.keyboard.hasLine) this.history.save();
    try {
      const running = failingAs('script', undefined, () => session.run({ name: 'grunt', text }, signal));
      await running.finally(() => this.startFreshLine(signal));
      return session.tally.failed === failed && !signal.aborted;
    } catch (error) {
      if (io.signal.aborted) return false;
      if (signal.aborted) io.stderr('Stopped.\n');
      else if (error instanceof ScriptFailure) await workspace.tell(error.diagnostics);
      else io.stderr(workspace.secrets.hide(bugText(error, io)));
      return false;
    } finally {
      this.running = undefined;
    }
  }

  /** The prompt would erase output that has no final newline, and a message would run on from the echoed `^C`. */
  private startFreshLine(signal: AbortSignal): void {
    if (this.terminal.takeOpenLine() || signal.aborted) this.workspace.report({ kind: 'log', text: '\n' });
  }

  /** What was pasted or typed after a failure counted on it, and might store or remove the wrong data. */
  private async skipWaitingLines(): Promise<void> {
    const skipped = (await this.keyboard.takeLines()).trim();
    if (skipped === '') return;
    this.history.add(skipped);
    const count = skipped.split('\n').length;
    const [lines, them] = count === 1 ? ['line', 'it'] : [`${count} lines`, 'them'];
    this.io.stderr(`note: the ${lines} after that did not run. Up recalls ${them}.\n`);
  }
}

/** Runs the interactive shell until the user leaves or `io.signal` aborts, and returns the exit code. */
export async function runGrunt(session: Session, workspace: Workspace, io: CommandIo): Promise<number> {
  const terminal = io.terminal?.();
  if (terminal === undefined) {
    throw new PigError('no-script', 'no script was given, and there is no terminal to type one at', {
      hint: "run 'pig SCRIPT', or see 'pig -help'",
    });
  }
  await new Grunt(session, workspace, io, terminal).converse();
  return EXIT.success;
}
