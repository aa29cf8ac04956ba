// The manual's examples are fenced blocks:
// - A block whose first line is a comment with a file's name, such as `-- top.pig`, is written to that file.
// - In a `console` block, each `$ command` is run, and must print the lines below it. `> ` continues a command.
// - A `text` or `json` block is only shown.
// - `needs="a cluster"` after the language marks a block that cannot run here. Its syntax is still checked.

export interface Block {
  readonly line: number;
  readonly language: string;
  readonly text: string;
  readonly file: string | undefined;
  readonly needs: string | undefined;
}

export interface Command {
  readonly command: string;
  readonly output: string;
}

const FENCED = /^```(\w*)(.*)\n([\s\S]*?)^```$/gm;
const FILE_NAME = /^(?:--|\/\/|#) ([\w/-]+\.\w+)\n/;
const SHOWN_ONLY = ['text', 'json'];

export function blocksOf(page: string): Block[] {
  return [...page.matchAll(FENCED)].map(({ 1: language, 2: marks, 3: text, index }) => ({
    line: page.slice(0, index).split('\n').length,
    language,
    text,
    file: FILE_NAME.exec(text)?.[1],
    needs: /needs="(.+)"/.exec(marks)?.[1],
  }));
}

export function proseOf(page: string): string {
  return page.replace(FENCED, '');
}

export function commandsOf({ text }: Block): Command[] {
  return text
    .split(/^\$ /m)
    .slice(1)
    .map((entry) => {
      const typed = /^.*\n(?:> .*\n)*/.exec(entry)?.[0] ?? '';
      return { command: typed.replace(/^> /gm, ''), output: entry.slice(typed.length) };
    });
}

/** Whether the text names the file or its folder. */
function names(text: string, file: string): boolean {
  return text.includes(file) || (file.includes('/') && text.includes(` ${file.replace(/[^/]+$/, '')}\n`));
}

/** The blocks that no command reaches, directly or through other files, and that give no reason. */
export function blocksNeverRun(blocks: readonly Block[]): Block[] {
  const neverRun: Block[] = [];
  const written = new Map<string, Block>();
  const reached = new Set<Block>();
  const reach = (text: string): void => {
    for (const [file, block] of written) {
      if (reached.has(block) || !names(text, file)) continue;
      reached.add(block);
      reach(block.text);
    }
  };
  for (const block of blocks) {
    if (block.needs !== undefined || SHOWN_ONLY.includes(block.language)) continue;
    const commands = block.language === 'console' ? commandsOf(block) : [];
    for (const { command } of commands) reach(command);
    if (commands.length > 0) continue;
    neverRun.push(block);
    if (block.file !== undefined) written.set(block.file, block);
  }
  return neverRun.filter((block) => !reached.has(block));
}
