import { dirname, join } from 'node:path';
import { cacheFolder } from '../../hosts/java/cache.ts';
import { hostedScript } from '../hosted/script.ts';
import { modulesIn } from '../hosted/siblings.ts';
import type { UserEntry } from '../registry.ts';
import type { Setting } from '../setting.ts';
import { pigHost } from './host.ts';

const EXTENSIONS = { jython: '.py', groovy: '.groovy', jruby: '.rb' } as const;

/** The functions of a file that runs on a real interpreter, in the JVM. */
export function jvmScript(
  language: keyof typeof EXTENSIONS,
  path: string,
  setting: Setting,
): Promise<ReadonlyMap<string, UserEntry>> {
  const jars = [...setting.jars];
  const target = [language, jars, path, join(cacheFolder(setting.env), language)];
  const files = [...new Set([path, ...modulesIn(dirname(path), EXTENSIONS[language]), ...jars])];
  return hostedScript({ host: pigHost(setting, [language]), target, files }, setting);
}
