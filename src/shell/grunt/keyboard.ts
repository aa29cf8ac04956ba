import type { Key } from 'node:readline';
import { load } from '../../built.ts';
import type { Terminal } from '../io.ts';

/** Text to insert as it is, the end of a line, or a key that edits. */
export type Stroke =
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'enter' }
  | { readonly kind: 'key'; readonly key: Key };

const [MARK_PASTES, STOP_MARKING_PASTES] = ['\x1b[?2004h', '\x1b[?2004l'];
/** The pieces of one paste come closer together than this. */
const QUIET_MILLIS = 25;
/** A paste whose closing mark has not come after this long is taken to have ended. */
const LOST_MARK_MILLIS = 1000;

/** The strokes that have come from a terminal and are not used yet. */
export class Keyboard {
  private readonly terminal: Terminal;
  private readonly marksPastes: boolean;
  private strokes: Stroke[] = [];
  private used = 0;
  private isPasting = false;
  private afterReturn = false;
  private hasEnded = false;
  private wake: (() => void) | undefined;

  constructor(terminal: Terminal, marksPastes: boolean) {
    this.terminal = terminal;
    this.marksPastes = marksPastes;
    const { input, output } = terminal;
    load<typeof import('node:readline')>('node:readline').emitKeypressEvents(input);
    input.on('keypress', (_text: unknown, key: Key) => this.press(key));
    input.on('end', () => this.end());
    for (const stream of [input, output]) stream.on('error', () => this.end());
  }

  get hasLine(): boolean {
    return this.strokes.findLastIndex(({ kind }) => kind === 'enter') >= this.used;
  }

  /** Takes keys one at a time, unechoed. */
  grab(): void {
    const { input, output } = this.terminal;
    if (input.isRaw) return;
    input.setRawMode(true).resume();
    if (this.marksPastes) output.write(MARK_PASTES);
  }

  /** Leaves the terminal as other programs expect it. It keeps what is typed meanwhile, and Ctrl-C is a signal. */
  release(): void {
    const { input, output } = this.terminal;
    if (!input.isRaw) return;
    if (this.marksPastes) output.write(STOP_MARKING_PASTES);
    input.pause().setRawMode(false);
  }

  end(): void {
    this.hasEnded = true;
    this.wake?.();
  }

  /** Interrupts the line being edited, as the key would. */
  interrupt(): void {
    this.press({ name: 'c', ctrl: true, sequence: '\x03' });
  }

  /** Undefined once the terminal has gone. */
  async next(): Promise<Stroke | undefined> {
    while (this.used === this.strokes.length && !this.hasEnded) {
      this.forget();
      await this.arrival();
      if (this.isPasting || this.strokes.length > 1) await this.settle();
    }
    if (this.hasEnded) return undefined;
    const stroke = this.strokes[this.used++];
    // Where pastes are not marked, a tab that text follows at once was not meant to complete.
    const isPastedTab = isTab(stroke) && this.strokes.findLastIndex((later) => !isTab(later)) >= this.used;
    return isPastedTab ? { kind: 'text', text: '\t' } : stroke;
  }

  /** Removes all that waits, if a whole line does, and gives its text. */
  async takeLines(): Promise<string> {
    this.grab();
    await this.settle();
    if (!this.hasLine) return '';
    const waiting = this.strokes.slice(this.used);
    this.forget();
    return waiting.map(textOf).join('');
  }

  private forget(): void {
    this.strokes = [];
    this.used = 0;
  }

  /** Whether a key came in time. */
  private arrival(millis?: number): Promise<boolean> {
    return new Promise((resolve) => {
      // Input that is already there is read between the timer and the immediate.
      const timer = millis === undefined ? undefined : setTimeout(() => setImmediate(resolve, false), millis);
      this.wake = () => {
        clearTimeout(timer);
        resolve(true);
      };
    });
  }

  private async settle(): Promise<void> {
    while (!this.hasEnded && (await this.arrival(this.isPasting ? LOST_MARK_MILLIS : QUIET_MILLIS)));
    this.isPasting = false;
  }

  private press(key: Key): void {
    const { name, sequence = '' } = key;
    const last = this.strokes.length > this.used ? this.strokes.at(-1) : undefined;
    if (name === 'paste-start' || name === 'paste-end') this.isPasting = name === 'paste-start';
    else if (sequence === '\r' || sequence === '\n') {
      if (sequence === '\r' || !this.afterReturn) this.strokes.push({ kind: 'enter' });
    } else if (/^\P{Cc}+$/u.test(sequence) || (this.isPasting && sequence === '\t')) {
      if (last?.kind === 'text') this.strokes.pop();
      this.strokes.push({ kind: 'text', text: (last?.kind === 'text' ? last.text : '') + sequence });
    } else if (!this.isPasting) this.strokes.push({ kind: 'key', key });
    this.afterReturn = sequence === '\r';
    this.wake?.();
  }
}

function isTab(stroke: Stroke): boolean {
  return stroke.kind === 'key' && stroke.key.sequence === '\t';
}

function textOf(stroke: Stroke): string {
  if (stroke.kind === 'key') return isTab(stroke) ? '\t' : '';
  return stroke.kind === 'text' ? stroke.text : '\n';
}
