// Runs the manual's examples, and follows its links. docs-blocks.ts tells how to write an example.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, type TestContext, test } from 'node:test';
import { projectFile } from '../../tools/build/files.ts';
import { type Block, blocksNeverRun, blocksOf, commandsOf, proseOf } from './docs-blocks.ts';
import { ReadersFolder } from './docs-folder.ts';

/** Their commands work on a clone: they are this suite, the benchmark and the recording of cases. */
const FOR_CONTRIBUTORS = ['CONTRIBUTING.md', 'docs/architecture.md', 'docs/performance.md', 'docs/testing.md'];
const DOCS = readdirSync(projectFile('docs')).filter((name) => name.endsWith('.md'));
const PAGES = ['README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', ...DOCS.map((name) => `docs/${name}`)];
const SYNTAX_CHECKS: Readonly<Record<string, string>> = { pig: 'pig -x local -check', sh: 'bash -n' };
/** What a command shows when it is meant to fail. */
const FAILURE = /^error\[|with needs\.$|"status": "needs"/m;

const read = (page: string): string => readFileSync(projectFile(page), 'utf8');
const withoutTimes = (output: string): string => output.replace(/\b[\d.]+ m?s\b/g, 'TIME');

async function follow(block: Block, folder: ReadersFolder, place: string): Promise<void> {
  if (block.needs !== undefined) {
    assert.ok(block.language in SYNTAX_CHECKS, `${place}: only Pig and sh blocks may have needs`);
    folder.write('unrun', block.text);
    const { failed, output } = await folder.run(`${SYNTAX_CHECKS[block.language]} unrun`);
    assert.ok(!failed && !output.includes('warning['), `${place}: ${output}`);
  } else if (block.file !== undefined) {
    folder.write(block.file, block.text);
  } else if (block.language === 'console') {
    for (const { command, output: shown } of commandsOf(block)) {
      const { failed, output } = await folder.run(command);
      assert.deepEqual(
        { place, command, output: withoutTimes(output), failed },
        { place, command, output: withoutTimes(shown), failed: FAILURE.test(shown) },
      );
    }
  }
}

function anchorsOf(page: string): string[] {
  const headings = proseOf(read(page)).match(/(?<=^#+ ).*/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

function leadsSomewhere(page: string, link: string): boolean {
  const [path, anchor] = link.split('#');
  const target = path === '' ? page : join(dirname(page), path);
  return existsSync(projectFile(target)) && (anchor === undefined || anchorsOf(target).includes(anchor));
}

describe('the examples print what the manual shows', { concurrency: 2 }, () => {
  for (const page of PAGES.filter((name) => !FOR_CONTRIBUTORS.includes(name))) {
    test(page, async (context: TestContext) => {
      const blocks = blocksOf(read(page));
      assert.doesNotMatch(proseOf(read(page)), /\n\n {4}.*|```/, 'an example must be fenced, at the start of a line');
      const neverRun = blocksNeverRun(blocks).map(({ line }) => `${page}:${line}`);
      assert.deepEqual(neverRun, [], 'run each example in a console block, or say what it needs');
      const folder = new ReadersFolder();
      context.after(() => folder.remove());
      for (const block of blocks) await follow(block, folder, `${page}:${block.line}`);
    });
  }
});

test('an example that nothing runs is found', () => {
  const fenced = ['pig\n-- a.pig', 'js\n// f.js', "pig\n-- a.pig\nREGISTER 'f.js'", 'console\n$ pig a.pig', 'sh\nls'];
  const page = fenced.map((block) => `\`\`\`${block}\n\`\`\`\n`).join('');
  const neverRun = blocksNeverRun(blocksOf(page)).map(({ text }) => text);
  assert.deepEqual(neverRun, ['-- a.pig\n', 'ls\n']);
});

test('relative links lead to files and headings', () => {
  const broken = PAGES.flatMap((page) => {
    const links =
      proseOf(read(page))
        .replace(/`.*?`/g, '')
        .match(/(?<=\]\()(?!https?:)[^)]+/g) ?? [];
    return links.filter((link) => !leadsSomewhere(page, link)).map((link) => `${page}: ${link}`);
  });
  assert.deepEqual(broken, []);
});

test("the README's table has every page", () => {
  const missing = DOCS.filter((name) => !read('README.md').includes(`](docs/${name})`));
  assert.deepEqual(missing, []);
});
