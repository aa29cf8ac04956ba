import type * as XmlDom from '@xmldom/xmldom';
import type { Document, Element, Node } from '@xmldom/xmldom';
import { load } from '../../../built.ts';

const PREFIXES = /[<\s]([^\s<>:/="']+):/g;
/** Comments and instructions, where anything goes; CDATA sections; and an ampersand that starts no reference. */
const SPECIAL = /<!--.*?(?:-->|$)|<\?.*?(?:\?>|$)|<!\[CDATA\[(.*?)(\]\]>|$)|&(?![#\w])/gs;

let library: typeof XmlDom | undefined;
let last: { xml: string; ignoreNamespaces: boolean; document: Document | null } | undefined;

/** Null for malformed XML. The last document is kept, since a script tends to ask several things of it. */
export function documentOf(xml: string, ignoreNamespaces: boolean): Document | null {
  if (last?.xml !== xml || last.ignoreNamespaces !== ignoreNamespaces) {
    last = { xml, ignoreNamespaces, document: parse(xml, ignoreNamespaces) };
  }
  return last.document;
}

/**
 * XPath sees a CDATA section and the text around it as one node, so each section becomes plain text. Null for a bare
 * ampersand, which the parser would let pass.
 */
function withPlainText(xml: string): string | null {
  let malformed = false;
  const source = xml.replace(SPECIAL, (whole, text?: string, close?: string) => {
    malformed ||= whole === '&';
    return close && text !== undefined ? text.replace(/[&<>]/g, (char) => `&#${char.charCodeAt(0)};`) : whole;
  });
  return malformed ? null : source;
}

/** The parser reads no DTD and expands only XML's predefined entities, so a document reaches no file or host. */
function parse(xml: string, ignoreNamespaces: boolean): Document | null {
  const source = withPlainText(xml);
  if (source === null) return null;
  library ??= load<typeof XmlDom>('@xmldom/xmldom');
  const parser = new library.DOMParser({
    locator: false,
    xmlns: ignoreNamespaces ? standInNamespaces(xml) : {},
    // The default follows XML 1.1, which also rewrites U+0085 and U+2028.
    normalizeLineEndings: (text) => text.replace(/\r\n?/g, '\n'),
    onError(_level, message) {
      if (!message.startsWith('Unicode replacement character')) throw new Error(message);
    },
  });
  try {
    const document = parser.parseFromString(source, 'text/xml');
    if (ignoreNamespaces) dropNamespaces(document);
    return document;
  } catch (error) {
    if (error instanceof library.ParseError) return null;
    throw error;
  }
}

/** An element cut from a larger document often uses prefixes that it does not declare. */
function standInNamespaces(xml: string): Record<string, string> {
  const prefixes = Array.from(xml.matchAll(PREFIXES), (match) => match[1]);
  const undeclarable = ['xml', 'xmlns'];
  return Object.fromEntries(prefixes.filter((one) => !undeclarable.includes(one)).map((one) => [one, `urn:${one}`]));
}

function dropNamespaces(document: Document): void {
  const pending: Node[] = [document];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    for (let child = node.firstChild; child !== null; child = child.nextSibling) {
      if (child.nodeType !== child.ELEMENT_NODE) continue;
      const element = child as Element;
      Object.assign(element, { namespaceURI: null });
      for (const attribute of [...element.attributes]) {
        if (attribute.namespaceURI === library?.NAMESPACE.XMLNS) element.removeAttributeNode(attribute);
        else Object.assign(attribute, { namespaceURI: null });
      }
      pending.push(element);
    }
  }
}
