import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { builtFile } from '../../src/built.ts';
import { Pig } from '../../src/index.ts';
import { run } from '../engine/support.ts';
import { scratch, tree } from '../fs/scratch.ts';
import { pythonRows, REGISTER, runPython, testInEachSetting } from './python-support.ts';
import { until } from './support.ts';

const CALL = "a = LOAD 'in' AS (n:int); r = FOREACH a GENERATE f.go(n); STORE r INTO 'out';";

test('every type goes to Python and comes back', async () => {
  const fields = [
    ['boolean', 'true', 'True'],
    ['int', '-7', '-7'],
    ['long', '9223372036854775807', '9223372036854775807'],
    ['float', '1.5', '1.5'],
    ['double', '-0.25', '-0.25'],
    ['chararray', 'é😀', "'é😀'"],
    ['chararray', '', 'None'],
    ['bytearray', 'raw', "b'raw'"],
    ['biginteger', '123456789012345678901234567890', '123456789012345678901234567890'],
    ['bigdecimal', '1.50', "Decimal('1.50')"],
    ['datetime', '1969-03-04T05:06:07.089+02:00', '1969-03-04 05:06:07.089000+02:00'],
    ['tuple(x:int, y:chararray)', '(1,a)', "(1, 'a')"],
    ['bag{(x:int)}', '{(1),(2)}', '[(1,), (2,)]'],
    ['map[int]', '[k#1]', "{'k': 1}"],
  ];
  const schema = fields.map(([type], index) => `c${index}:${type}`).join(', ');
  const python = `
@outputSchema('t:(${schema})')
def same(*values): return values
def shown(*values): return tuple(str(v) if hasattr(v, 'year') else repr(v) for v in values)`;
  const script = `a = LOAD 'in' AS (${schema}); r = FOREACH a GENERATE FLATTEN(f.same(*)), FLATTEN(f.shown(*));
    STORE r INTO 'out';`;
  const [text, shown] = [1, 2].map((column) => fields.map((field) => field[column]).join('\t'));
  assert.deepEqual(await pythonRows(python, script, `${text}\n`), [`${text}\t${shown}`]);
});

test('results of other Python types', async () => {
  const results = [
    ['{(v:int)}', '(n for n in range(2))', '{(0),(1)}'],
    ['{(v:int, w:int)}', '[[1, 2], [3, 4]]', '{(1,2),(3,4)}'],
    ['(v:int, w:chararray)', "[1, 'a']", '(1,a)'],
    ['(v:int, w:{(x:int)})', '[1, [(2,), (3,)]]', '(1,{(2),(3)})'],
    ['(v:int, w:int)', "collections.namedtuple('P', 'v w')(1, 2)", '(1,2)'],
    ['map[]', 'collections.Counter([5, 5])', '[5#2]'],
    ['bytearray', "{'a'}", '{(a)}'],
    ['datetime', 'datetime.datetime(2020, 1, 2, 3, 4)', '2020-01-02T03:04:00.000+02:00'],
    ['datetime', 'datetime.date(2020, 1, 2)', '2020-01-02T00:00:00.000+02:00'],
    ['biginteger', '10 ** 5000', `1${'0'.repeat(5000)}`],
    ['double', "decimal.Decimal('NaN')", 'NaN'],
    ['int', "type('Scalar', (), {'dtype': 'i', 'tolist': lambda _: 3})()", '3'],
  ];
  const python = results.map(([type, code], index) => `f${index} = outputSchema('r${index}:${type}')(lambda: ${code})`);
  const script = `SET pig.datetime.default.tz '+02:00'; a = LOAD 'in';
    r = FOREACH a GENERATE ${results.map((_, index) => `f.f${index}()`)}; STORE r INTO 'out';`;
  const { rows, stderr } = await runPython(['import collections, datetime, decimal', ...python].join('\n'), script);
  assert.deepEqual(
    rows[0]?.split('\t'),
    results.map((result) => result[2]),
    stderr,
  );
  assert.doesNotMatch(stderr, /warning/);
});

test('a script imports its neighbours, leaves no litter, and is read again after an edit', async (t) => {
  const cwd = scratch(t, {
    'lib/f.py': `import errors
from pig_util import *
udf_logging.set_log_level_info()
@outputSchemaFunction('same')
def go(n): return n + errors.STEP
@schemaFunction('same')
def same(schema): return schema
if __name__ == '__main__': raise SystemExit`,
    'lib/errors.py': 'STEP = 1',
    'lib/pig_util.py': 'def outputSchema(text): return lambda function: function',
    in: '1\n',
  });
  const before = tree(cwd);
  const pig = new Pig({ cwd });
  t.after(() => pig.close());
  for (const step of [1, 2]) {
    writeFileSync(join(cwd, 'lib/errors.py'), `STEP = ${step}`);
    await pig.run(
      "REGISTER 'lib/f.py' USING python AS f; a = LOAD 'in' AS (n:int); r = FOREACH a GENERATE f.go(n) AS v;",
    );
    const rows = [];
    for await (const row of pig.rows('r')) rows.push(row);
    assert.deepEqual(rows, [{ v: 1 + step }]);
  }
  assert.deepEqual(tree(cwd), before);
});

testInEachSetting('printing and reading standard input disturb nothing', async (resources) => {
  const python = `import ctypes, os, sys
def go(n):
    print('from Python é'); os.write(1, b'from a descriptor\\n'); ctypes.CDLL(None).puts(b'from C')
    return len(sys.stdin.read())`;
  const { rows, stderr } = await runPython(python, CALL, '1\n', resources);
  assert.deepEqual(rows, ['0']);
  assert.match(stderr, /from Python é\nfrom a descriptor\nfrom C\n/);
});

const FAILURES: readonly (readonly [string, RegExp])[] = [
  [
    'import json\ndef inner(n): return json.loads("{" if n == 2 else "1")\ndef go(n): return inner(n)',
    /function-failed.*f\.go failed: JSONDecodeError[\s\S]*f\.py:2, in inner.*\n.*f\.py:3, in go.*\n.*given \(n = 2\)/,
  ],
  ['def go(n): return next(iter([]))', /StopIteration[\s\S]*f\.py:1/],
  ['def go(n): raise SystemExit(0)', /SystemExit: 0/],
  ['def go(n): return object()', /type object, and Pig has no such type/],
  ['def go(n): return go(n)', /RecursionError[\s\S]*more calls/],
  ['def go(n):\n    print "n"', /python-script.*SyntaxError[\s\S]*f\.py:2[\s\S]*USING jython/],
  ['def go(n): return unicode(n)', /NameError[\s\S]*USING jython/],
  ['import absent_module', /cannot load 'f\.py'[\s\S]*f\.py:1[\s\S]*install it for/],
  ['@outputSchema("n:integer")\ndef go(n): return n', /bad-schema.*n:integer/],
  ['import os\ndef go(n): print("last words"); os._exit(3)', /child-failed.*exit status 3[\s\S]*last words/],
  ['import os\ndef go(n): os.abort()', /killed by SIGABRT[\s\S]*f\.py", line 2 in go/],
  ['import os\nos.abort()', /killed by SIGABRT[\s\S]*f\.py", line 2 in <module>/],
  ['import os\ndef go(n): os._exit(0)', /child-failed.*exit status 0/],
  ['import os, time\ndef go(n): os._exit(4) if os.fork() else time.sleep(99)', /exit status 4/],
  ['import os\ndef go(n): os.kill(os.getpid(), 9)', /killed by SIGKILL/],
];

testInEachSetting("a failure shows only the user's frames, and leaves no output", async (resources) => {
  for (const [python, expected] of FAILURES) {
    const { status, stderr, names } = await runPython(python, CALL, '1\n2\n3\n', resources);
    assert.match(stderr, expected);
    assert.doesNotMatch(stderr, /_trotter|decoder\.py|importlib|\.ts:/);
    assert.notEqual(status, 0);
    assert.deepEqual(names, []);
  }
});

test('a missing interpreter is named', async () => {
  const { stderr } = await run(`SET pig.streaming.udf.python.command 'absent-python'; ${REGISTER}`, { 'f.py': '' });
  assert.match(stderr, /program-not-found.*'absent-python' was not found[\s\S]*install Python/);
});

test('a session goes on after an exception and a crash', async (t) => {
  const python = "import os\n@outputSchema('v:int')\ndef go(n): return os._exit(1) if n < 0 else 6 // n";
  const pig = new Pig({ cwd: scratch(t, { 'f.py': python, in: '1\n' }) });
  t.after(() => pig.close());
  await pig.run(`${REGISTER} a = LOAD 'in';`);
  const go = async (n: number): Promise<unknown> => {
    await pig.run(`r = FOREACH a GENERATE f.go(${n}) AS v;`);
    for await (const { v } of pig.rows('r')) return v;
  };
  await assert.rejects(go(0), /ZeroDivisionError/);
  assert.equal(await go(2), 3);
  await assert.rejects(go(-1), /exit status 1/);
  assert.equal(await go(3), 2);
});

const STARTS_CHILD = `import os, subprocess
def start():
    with open('pids.new', 'w') as file: print(os.getpid(), subprocess.Popen(['sleep', '99']).pid, file=file)
    os.rename('pids.new', 'pids')
`;
const ENDLESS_CALL = 'def go(n):\n    start()\n    while True: pass';
const ENDINGS = [
  ['success', 'def go(n): start()', undefined, 0],
  ['failure', 'def go(n): start(); 1 / 0', undefined, 2],
  ['Ctrl-C in a function', ENDLESS_CALL, 'SIGINT', 130],
  ['Ctrl-C in an import', 'start()\nwhile True: pass', 'SIGINT', 130],
  ['SIGKILL', ENDLESS_CALL, 'SIGKILL', null],
] as const;

/** A zombie has ended, and only waits for a parent. */
function isRunning(pid: string): boolean {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

for (const [name, python, signal, status] of ENDINGS) {
  test(`no child or grandchild is left after ${name}`, { timeout: 30_000 }, async (t) => {
    const cwd = scratch(t, { 'f.py': STARTS_CHILD + python, in: '1\n' });
    const pig = spawn(process.execPath, [builtFile('pig.cjs'), '-e', REGISTER + CALL], { cwd, stdio: 'ignore' });
    t.after(() => pig.kill('SIGKILL'));
    const ended = once(pig, 'close');
    await until(() => existsSync(join(cwd, 'pids')), 'the function to start');
    if (signal) pig.kill(signal);
    assert.equal((await ended)[0], status);
    const pids = readFileSync(join(cwd, 'pids'), 'utf8').trim().split(' ');
    await until(() => !pids.some(isRunning), 'the children to end');
    assert.equal(existsSync(join(cwd, 'out')), status === 0);
  });
}
