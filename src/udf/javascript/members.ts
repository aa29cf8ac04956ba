import { createRequire } from 'node:module';
import { basename, dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';
import { PigError } from '../../diagnostics/diagnostic.ts';
import { parseSchema } from '../../values/schema-parser.ts';
import type { FormatUse } from '../../values/signature.ts';
import type { Schema } from '../../values/types.ts';
import { contained } from './containment.ts';
import { callText, failure, refusePromise, stackName } from './failure.ts';
import { shown } from './mismatch.ts';
import { HOOKS, type ModuleOrigin, type Program } from './origin.ts';

/** A function, a class, or an object with the methods of module-types.ts. */
export type Member = Readonly<Record<string, unknown>>;
type Registration = Omit<ModuleOrigin, 'member'>;

const METHODS = ['exec', 'merge', 'read', 'open'];
/** Threads outlive sessions, so they keep only the modules that were last registered. */
const KEPT_MODULES = 64;
const loaded = new Map<number, ReadonlyMap<string, Member>>();

const isMember = (value: unknown): value is Member =>
  typeof value === 'function' || METHODS.some((name) => typeof (value as Member | undefined)?.[name] === 'function');
const isClass = (member: unknown): member is new (...options: string[]) => Member =>
  typeof member === 'function' && /^class\b/.test(Function.prototype.toString.call(member));

function exportedMembers(exported: unknown): [string, unknown][] {
  const { default: main, ...named } = { ...(exported as Member) };
  const others = [exported, main].flatMap((one): [string, unknown][] =>
    typeof one === 'function' ? [[one.name, one]] : [],
  );
  return [...Object.entries(typeof main === 'object' ? { ...main } : {}), ...others, ...Object.entries(named)];
}

function evaluate(program: Program): Map<string, Member> {
  const { path, code, places } = program;
  const nodeRequire = createRequire(path);
  const placeOf = (name: string): string =>
    name.startsWith(HOOKS.place) ? places[Number(name.slice(HOOKS.place.length))] : name;
  const module = { exports: {} };
  let declared: [string, Member | false][] = [];
  const scope = {
    module,
    exports: module.exports,
    require: Object.assign((name: string): unknown => nodeRequire(placeOf(name)), nodeRequire),
    __filename: path,
    __dirname: dirname(path),
    print: (...values: unknown[]): void => console.log(values.map(String).join(' ')),
    [HOOKS.declare]: (functions: typeof declared): void => {
      declared = functions;
    },
    [HOOKS.metaOf]: (index: number): object => {
      const filename = places[index];
      return { url: pathToFileURL(filename).href, filename, dirname: dirname(filename) };
    },
  };
  // The inner function lets the code declare any of these names for itself.
  const source = `(${Object.keys(scope).join(', ')}) => function () {\n${code}\n}`;
  const script = new Script(source, { filename: stackName(program), lineOffset: -1 });
  script
    .runInThisContext()(...Object.values(scope))
    .call(module.exports);
  const exported = exportedMembers(module.exports).filter(([, value]) => isMember(value));
  const own = declared.filter(
    ([name, value]) =>
      value && (value.outputSchema || (exported.length === 0 && value !== Reflect.get(globalThis, name))),
  );
  return new Map([...own, ...exported] as [string, Member][]);
}

/** Runs a user's code away from the rows' loop. `call` says what it was, if it fails. */
export function guarded<Result>({ session, program }: Registration, call: () => string, action: () => Result): Result {
  try {
    const result = contained(session, action)();
    refusePromise(result);
    return result;
  } catch (error) {
    throw failure(call(), error, program);
  }
}

/** What a file defines. It is run once on each thread. */
export function membersOf(origin: Registration): ReadonlyMap<string, Member> {
  const { program, registration } = origin;
  const members =
    loaded.get(registration) ??
    guarded(
      origin,
      () => basename(program.path),
      () => evaluate(program),
    );
  loaded.set(registration, members);
  if (loaded.size > KEPT_MODULES) loaded.delete(Math.min(...loaded.keys()));
  return members;
}

/** The member that a call or a format names. A class is given the constructor arguments. */
export function instanceOf({ name, options }: Pick<FormatUse, 'name' | 'options'>, origin: ModuleOrigin): Member {
  const member = membersOf(origin).get(origin.member);
  if (member === undefined) throw new PigError('bad-module', `${name} is not defined each time that its file is run`);
  if (isClass(member))
    return guarded(
      origin,
      () => callText(`new ${name}`, options),
      () => new member(...options),
    );
  if (options.length === 0) return member;
  throw new PigError('bad-module', `${name} takes no constructor arguments`, {
    hint: 'export a class, and its constructor is given them',
  });
}

/** Checks that an instance has the methods of its role, such as `a loader`. */
export function asRole<Role>(
  instance: Member,
  name: string,
  role: string,
  methods: readonly (keyof Role & string)[],
): Role {
  if (methods.every((method) => typeof instance[method] === 'function')) return instance as Role;
  throw new PigError('bad-module', `${name} is not ${role}`, {
    hint: `${role} is an object or a class with ${methods.map((method) => `${method}()`).join(' and ')}`,
  });
}

/** The schema that an instance or its class declares, if either does. */
export function schemaOf(instance: object, name: string, key: 'outputSchema' | 'stateSchema'): Schema | undefined {
  const text: unknown = Reflect.get(instance, key) ?? Reflect.get(instance.constructor ?? {}, key);
  if (text === undefined) return undefined;
  try {
    return parseSchema(String(text));
  } catch (error) {
    if (!(error instanceof PigError)) throw error;
    throw new PigError('bad-module', `the ${key} of ${name}, ${shown(text)}, is not a schema: ${error.message}`, {
      hint: error.diagnostic.hint ?? "write it as after AS, such as 'total: double'",
    });
  }
}
