import { PigError } from '../diagnostics/diagnostic.ts';
import { closest } from '../diagnostics/suggest.ts';
import { javaScriptModule } from './javascript/index.ts';
import { jvmScript } from './jvm/scripts.ts';
import { pythonScript } from './python/script.ts';
import type { UserEntry } from './registry.ts';
import type { Setting } from './setting.ts';

/** Loads the file at an absolute path, and gives what it defines, by name. */
export type Language = (path: string, setting: Setting) => Promise<ReadonlyMap<string, UserEntry>>;

/** By the word after `REGISTER ... USING`. */
const LANGUAGES: Readonly<Record<string, Language>> = {
  javascript: javaScriptModule,
  typescript: javaScriptModule,
  python: (path, setting) => pythonScript('python', path, setting),
  streaming_python: (path, setting) => pythonScript('streaming_python', path, setting),
  jython: (path, setting) => jvmScript('jython', path, setting),
  groovy: (path, setting) => jvmScript('groovy', path, setting),
  jruby: (path, setting) => jvmScript('jruby', path, setting),
};

/** Pig also takes the class of its engine for each. */
const ENGINES: Readonly<Record<string, string>> = {
  'org.apache.pig.scripting.js.JsScriptEngine': 'javascript',
  'org.apache.pig.scripting.streaming.python.PythonScriptEngine': 'streaming_python',
  'org.apache.pig.scripting.jython.JythonScriptEngine': 'jython',
  'org.apache.pig.scripting.groovy.GroovyScriptEngine': 'groovy',
  'org.apache.pig.scripting.jruby.JrubyScriptEngine': 'jruby',
};

export function languageNamed(word: string): Language {
  const name = Object.hasOwn(ENGINES, word) ? ENGINES[word] : word.toLowerCase();
  if (Object.hasOwn(LANGUAGES, name)) return LANGUAGES[name];
  const near = closest(name, Object.keys(LANGUAGES));
  throw new PigError('unknown-language', `functions cannot be written in '${word}'`, {
    hint: near ? `did you mean '${near}'?` : `the languages are ${Object.keys(LANGUAGES).join(', ')}`,
  });
}
