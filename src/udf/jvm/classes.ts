import { lstatSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { installedPig } from '../../hosts/java/installed-pig.ts';
import { fetchedJars } from '../../hosts/java/pins.ts';
import type { Signature } from '../../values/signature.ts';
import type { Tuple } from '../../values/value.ts';
import { bindHosted } from '../hosted/bind.ts';
import { describeLoader, describeStorer } from '../hosted/formats.ts';
import type { HostedFunction, HostedOrigin } from '../hosted/origin.ts';
import type { UserEntry } from '../registry.ts';
import type { Setting } from '../setting.ts';
import { findClass } from './class-path.ts';
import { pigHost } from './host.ts';

const BUILTIN = 'org.apache.pig.builtin.';
/** Pig looks for a name under each of these. */
const PACKAGES = ['', BUILTIN, 'org.apache.pig.impl.builtin.'];
/** Known even where Pig's jars are missing, so that the message can say how to get them. */
const PIGS_OWN = /^(InvokeFor(Int|Long|Float|Double|String)|InvokerGenerator|OrcStorage|HiveUD[AT]?F)$/;
const NEEDS_HIVE = /^org\.apache\.pig\.builtin\.(Orc|Hive)/;

const pigJars = new WeakMap<Setting, readonly string[]>();

/** Those of Pig and of piggybank, if they are on this machine. */
function pigJarsOf(setting: Setting): readonly string[] {
  const { env } = setting;
  const core = pigJars.get(setting) ?? installedPig(env) ?? fetchedJars('core', env) ?? [];
  pigJars.set(setting, core);
  return core.filter((jar) => basename(jar).startsWith('pig'));
}

function classNamed(name: string, setting: Setting): string | undefined {
  if (name === 'INVOKE()') return 'trotter.pig.MethodCall';
  const users = findClass(name, setting.jars);
  if (users !== undefined) return users;
  const short = name.startsWith(BUILTIN) ? name.slice(BUILTIN.length) : name;
  if (PIGS_OWN.test(short)) return BUILTIN + short;
  if (name.includes('.') && !name.startsWith('org.apache.pig.')) return undefined;
  return PACKAGES.map((prefix) => findClass(prefix + name, pigJarsOf(setting))).find(Boolean);
}

/** Tasks in several JVMs share the links for `getCacheFiles`, so none of them can tell when to remove one. */
function removingLinks(signature: Signature, setting: Setting): Signature {
  const links = ((signature.origin as HostedOrigin).state as Tuple).at(-1) as readonly string[];
  setting.atClose(() => {
    for (const link of links) if (lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink()) rmSync(link);
  });
  return signature;
}

/** A class of a registered jar, or one of Pig's that is not built in. No JVM starts until the entry is used. */
export function javaClass(name: string, setting: Setting): UserEntry | undefined {
  const className = classNamed(name, setting);
  if (className === undefined) return undefined;
  const hosted = (now: Setting): HostedFunction => ({
    host: pigHost(now, NEEDS_HIVE.test(className) ? ['orc'] : []),
    target: ['java', [...now.jars], className],
    files: [...now.jars],
  });
  return {
    signature: async (call, now) => removingLinks(await bindHosted(hosted(now), call, now), now),
    loader: (format, statement, now) => describeLoader(hosted(now), format, statement, now),
    storer: (format, statement, now) => describeStorer(hosted(now), format, statement, now),
  };
}
