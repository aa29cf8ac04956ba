import { appendFileSync, readFileSync, renameSync, statSync } from 'node:fs';
import type { Secrets } from '../../diagnostics/secrets.ts';
import { systemCode } from '../../fs/errors.ts';

const MAX_ENTRIES = 1000;
/** A larger file is set aside, in place of the one before it. */
const MAX_FILE_BYTES = 1 << 20;
const OWNER_ONLY = 0o600;
/** Only a later statement shows whether a parameter holds a password. */
const GIVES_PARAMETER = /%(?:declare|default)\s/i;
const SECRET_SETTING =
  /(\bset\s+\S{0,200}(?:passw|secret|token|credential)\S{0,200}\s+)(?:'(?:[^'\\]|\\.)*'|[^\s;]+)/gi;

/** One line of the file, as JSON. */
type Entry = readonly [time: number, text: string];

/** A shell works without its history, so a file that cannot be used is no error. */
function ifPossible<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof SyntaxError || systemCode(error) !== undefined) return undefined;
    throw error;
  }
}

function isEntry(value: unknown): value is Entry {
  return Array.isArray(value) && typeof value[0] === 'number' && typeof value[1] === 'string';
}

function entriesIn(path: string): Entry[] {
  const lines = ifPossible(() => readFileSync(path, 'utf8'))?.split('\n') ?? [];
  return lines.map((line): unknown => line && ifPossible(() => JSON.parse(line))).filter(isEntry);
}

/** What the user has entered. The file is only appended to, so several shells can share it. */
export class History {
  /** Oldest first. Those of this run keep their passwords. */
  readonly entries: string[];
  private readonly path: string;
  private readonly secrets: Secrets;
  private unsaved: Entry[] = [];
  private lastTime = 0;

  constructor(path: string, secrets: Secrets) {
    this.path = path;
    this.secrets = secrets;
    const saved = [`${path}.old`, path].flatMap(entriesIn).sort(([a], [b]) => a - b);
    this.entries = saved.slice(-MAX_ENTRIES).map(([, text]) => text);
  }

  add(typed: string): void {
    const text = typed.trim();
    if (text === '' || text === this.entries.at(-1)) return;
    this.secrets.note(text);
    this.entries.push(text);
    this.lastTime = Math.max(Date.now(), this.lastTime + 1);
    this.unsaved.push([this.lastTime, text]);
  }

  /** Writes the new entries, but those that must wait for `close`. */
  save(): void {
    const waits = ([, text]: Entry): boolean => GIVES_PARAMETER.test(text);
    this.append(this.unsaved.filter((entry) => !waits(entry)));
    this.unsaved = this.unsaved.filter(waits);
  }

  close(): void {
    this.append(this.unsaved.splice(0));
  }

  private append(entries: readonly Entry[]): void {
    if (entries.length === 0) return;
    const { path, secrets } = this;
    const hidden = (text: string): string =>
      secrets.hide(secrets.hideInSource(text)).replace(SECRET_SETTING, "$1'***'");
    // Each entry starts its own line, in case a full disk cut the last one short.
    const lines = entries.map(([time, text]) => `\n${JSON.stringify([time, hidden(text)])}`);
    ifPossible(() => statSync(path).size > MAX_FILE_BYTES && renameSync(path, `${path}.old`));
    ifPossible(() => appendFileSync(path, lines.join(''), { mode: OWNER_ONLY }));
  }
}
