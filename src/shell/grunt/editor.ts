import type { CompleterResult } from 'node:readline';
import type { WriteStream } from 'node:tty';
import { load } from '../../built.ts';
import type { Keyboard } from './keyboard.ts';

export interface Question {
  readonly prompt: string;
  /** Oldest first. */
  readonly history: readonly string[];
  complete(beforeCursor: string): CompleterResult;
}

/** A line, and what ended it: Enter, Ctrl-C, Ctrl-D or the loss of the terminal. */
export interface Answer {
  readonly text: string;
  readonly by: 'enter' | 'interrupt' | 'end' | 'hangup';
}

function suspend(keyboard: Keyboard): void {
  keyboard.release();
  if (process.platform !== 'win32') process.kill(process.pid, 'SIGTSTP');
  keyboard.grab();
}

/** Lets the user edit one line. Readline is handed the keys one by one, so the rest of a paste waits its turn. */
export async function editLine(keyboard: Keyboard, output: WriteStream, question: Question): Promise<Answer> {
  const { PassThrough } = load<typeof import('node:stream')>('node:stream');
  const editor = load<typeof import('node:readline')>('node:readline').createInterface({
    input: new PassThrough(),
    output,
    terminal: true,
    prompt: question.prompt,
    history: question.history.toReversed(),
    historySize: question.history.length + 1,
    completer: (line: string): CompleterResult => question.complete(line),
  });
  const finish = (by: Answer['by']): Answer => {
    const text = editor.line;
    editor.write(null, { ctrl: true, name: 'e' });
    output.write(by === 'interrupt' ? '^C\n' : '\n');
    editor.close();
    return { text, by };
  };
  keyboard.grab();
  editor.prompt();
  for (;;) {
    const stroke = await keyboard.next();
    if (stroke === undefined) return finish('hangup');
    if (stroke.kind === 'enter') return finish('enter');
    if (stroke.kind === 'text') {
      editor.write(stroke.text);
      continue;
    }
    const { key } = stroke;
    const control = key.ctrl ? key.name : undefined;
    if (control === 'c') return finish('interrupt');
    if (control === 'd' && editor.line === '') return finish('end');
    if (control === 'z') {
      suspend(keyboard);
      editor.prompt(true);
    } else editor.write('', key);
  }
}
