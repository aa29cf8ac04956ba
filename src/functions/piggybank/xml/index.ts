import type { Document, Node } from '@xmldom/xmldom';
import { load } from '../../../built.ts';
import { BOOLEAN, CHARARRAY, OPEN_TUPLE, type Type } from '../../../values/types.ts';
import type { Value } from '../../../values/value.ts';
import type { FunctionDefinition, FunctionTable, Implementation, TaskContext } from '../../definition.ts';
import { scalar } from '../../overloads.ts';
import { cached } from '../../regex/cache.ts';
import { documentOf } from './documents.ts';

/** The part of the `xpath` package in use. Its own declarations would bring in the browser's globals. */
interface Path {
  evaluateString(scope: Scope): string;
  select(scope: Scope): Node[];
}

interface Scope {
  readonly node: Document;
  namespaces(prefix: string): string | null;
}

type Query = (path: string, scope: Scope, ignoreNamespaces: boolean) => Value;

/** Where namespaces are ignored, a name with a prefix matches nothing, as in Java. */
const NO_SUCH_NAMESPACE = 'urn:ignored';
const NAME = /^@?[\p{L}_][\p{L}\p{N}_.-]*$/u;

const compiled = cached((path): Path | null => {
  const library = load<{ parse(path: string): Path }>('xpath');
  try {
    return library.parse(path);
  } catch {
    return null;
  }
});

/** In a path of plain names, XPathAll finds each one at any depth below the one before. */
const atAnyDepth = cached((path): string => {
  const steps = path.replace(/\/$/, '').split('/');
  if (!steps.every((step) => NAME.test(step))) return path;
  return steps.map((step, index) => (index > 0 && step.startsWith('@') ? `/${step}` : `//${step}`)).join('');
});

/** XPathAll lists an element's own text and the leading text of each child, with commas between. */
function listedText(node: Node): string | null {
  if (node.nodeValue !== null) return node.nodeValue;
  const pieces: string[] = [];
  for (let child = node.firstChild; child !== null; child = child.nextSibling) {
    const holder = child.nodeType === child.TEXT_NODE ? child : child.firstChild;
    if (holder !== null) pieces.push(holder.nodeValue ?? '');
  }
  return pieces.length === 0 ? null : pieces.join(', ');
}

function implement(name: string, query: Query, context: TaskContext): Implementation {
  return (xml: string, path: string, _cache?: boolean, ignoreNamespaces: boolean = true): Value => {
    const node = documentOf(xml, ignoreNamespaces);
    if (node === null) {
      context.warn(`${name} was given malformed XML`);
      return null;
    }
    const namespaces = (prefix: string): string | null =>
      ignoreNamespaces ? NO_SUCH_NAMESPACE : (node.documentElement?.lookupNamespaceURI(prefix) ?? null);
    const result = query(path, { node, namespaces }, ignoreNamespaces);
    if (result === null) context.warn(`${name} was given a path that it cannot evaluate`);
    return result;
  };
}

/** The package throws plain errors for an unknown function or prefix, and for a value where nodes are wanted. */
function evaluate(path: string, run: (parsed: Path) => Value): Value {
  const parsed = compiled(path);
  try {
    return parsed && run(parsed);
  } catch {
    return null;
  }
}

function xmlFunction(name: string, summary: string, returns: Type, query: Query): FunctionDefinition {
  const two = { xml: CHARARRAY, path: CHARARRAY };
  const three = { ...two, cache: BOOLEAN };
  const create = (context: TaskContext): Implementation => implement(name, query, context);
  return scalar(
    summary,
    ...[two, three, { ...three, ignoreNamespaces: BOOLEAN }].map((takes) => ({ takes, returns, create })),
  );
}

export const xml = (): FunctionTable => ({
  XPath: xmlFunction('XPath', 'Gives the text that an XPath 1.0 expression finds in XML.', CHARARRAY, (path, scope) =>
    evaluate(path, (parsed) => parsed.evaluateString(scope)),
  ),
  XPathAll: xmlFunction(
    'XPathAll',
    'Gives a tuple of the text of each node that a path finds in XML.',
    OPEN_TUPLE,
    (path, scope, ignoreNamespaces) =>
      evaluate(ignoreNamespaces ? atAnyDepth(path) : path, (parsed) => parsed.select(scope).map(listedText)),
  ),
});
