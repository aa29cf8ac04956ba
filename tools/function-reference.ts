import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { BUILTIN, type FunctionDefinition } from '../src/functions/definition.ts';
import { SECTIONS } from '../src/functions/table.ts';

export const REFERENCE_FILE = fileURLToPath(new URL('../docs/functions.md', import.meta.url));

const INTRODUCTION = `# Functions

<!-- Generated from the function table by \`npm run docs\`. Edit the table, not this page. -->

Names are case-sensitive. Call a function of \`${BUILTIN}\` by its short name. Call a piggybank function by its
package and name, or give it a short name with DEFINE.

- No function fails on a null argument. Most give null.
- An untyped argument is cast to the type that the function takes, and a number is widened if need be.
- Patterns are Java's regular expressions, and positions in text count UTF-16 units, as in Pig.
`;

const cell = (text: string): string => text.replaceAll('|', '\\|');

function row([name, { forms, summary }]: [string, FunctionDefinition]): string {
  return `| \`${name}\` | ${cell(forms.map((form) => `\`${form}\``).join('<br>'))} | ${cell(summary)} |\n`;
}

export function functionReference(): string {
  let page = INTRODUCTION;
  for (const title of new Set(SECTIONS.map((section) => section.title))) {
    const sections = SECTIONS.filter((section) => section.title === title);
    page += `\n## ${title}\n`;
    for (const name of new Set(sections.map(({ javaPackage }) => javaPackage))) {
      const entries = sections
        .filter(({ javaPackage }) => javaPackage === name)
        .flatMap(({ functions }) => Object.entries(functions()))
        .sort(([left], [right]) => left.localeCompare(right, 'en'));
      if (name !== BUILTIN) page += `\nPackage \`${name}\`:\n`;
      page += `\n| Function | Forms | What it does |\n| --- | --- | --- |\n${entries.map(row).join('')}`;
    }
  }
  return page;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(REFERENCE_FILE, functionReference());
