import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { hostFile } from '../../built.ts';
import type { Host } from '../../hosts/channel.ts';
import { hostedScript } from '../hosted/script.ts';
import { modulesIn } from '../hosted/siblings.ts';
import type { UserEntry } from '../registry.ts';
import type { Setting } from '../setting.ts';

const COMMAND = 'pig.streaming.udf.python.command';

/** The functions of a file that CPython runs. Each file has hosts of its own, so its imports meet no other's. */
export function pythonScript(
  kind: 'python' | 'streaming_python',
  path: string,
  setting: Setting,
): Promise<Map<string, UserEntry>> {
  const { session, cwd, env } = setting;
  const sources = [...new Set([path, ...modulesIn(dirname(path), '.py')])];
  // Registering a file again after an edit then starts a new host.
  const version = sources.reduce((sum, file) => sum + (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0), 0);
  const folder = hostFile('python');
  const host: Host = {
    name: 'Python',
    missing: `install Python 3.8 or later, or name it with SET ${COMMAND} '/path/to/python'`,
    // No bytecode files, and no buffer in which a C library's printing could be lost.
    words: [...interpreter(setting), '-B', '-u', folder, path, String(version)],
    files: [folder, ...sources],
    session,
    cwd,
    env,
  };
  return hostedScript({ host, target: [kind], files: [] }, setting);
}

/** The property holds a path, or a command with arguments. */
function interpreter({ properties, cwd }: Setting): string[] {
  const command = properties.get(COMMAND)?.trim() || 'python3';
  return existsSync(resolve(cwd, command)) ? [command] : command.split(/\s+/);
}
