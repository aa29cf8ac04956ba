import { CHARARRAY } from '../../../values/types.ts';
import type { Value } from '../../../values/value.ts';
import type { FunctionDefinition, FunctionTable, TaskContext } from '../../definition.ts';
import { scalar } from '../../overloads.ts';
import { engineNames, hostsWithTerms } from './search-engines.ts';
import { decodeQuery, parseUrl, type Url } from './url.ts';

const TERMS = /\b(?:q|buscar|key|qry|qs|query|s|searchfor|su|w)=([^&]+)/;
/** Some engines use `p` for something else, so it counts only when no other parameter does. */
const FALLBACK_TERMS = /\bp=([^&]+)/;

function ofUrl(summary: string, create: (context: TaskContext) => (url: Url) => Value): FunctionDefinition {
  return scalar(summary, {
    takes: { url: CHARARRAY },
    returns: CHARARRAY,
    create(context) {
      const extract = create(context);
      return (text: string): Value => {
        const url = parseUrl(text);
        return url && extract(url);
      };
    },
  });
}

const siteOf = ({ host }: Url): string => host.toLowerCase().replace(/^www\./, '');

function encodedTerms(url: Url, hosts: ReadonlySet<string>): string | undefined {
  const site = siteOf(url);
  if (hosts.has(site) || site.includes('google.co') || site.includes('search.yahoo')) {
    const { query = '' } = url;
    return (TERMS.exec(query) ?? FALLBACK_TERMS.exec(query))?.[1];
  }
  const inPath = site.endsWith('feedster.com') || site.endsWith('technorati.com');
  return inPath ? url.path.replace(/^\/search\//, '') : undefined;
}

export const referrers = (): FunctionTable => ({
  HostExtractor: ofUrl('Gives the host of a URL in lower case.', () => (url) => url.host.toLowerCase()),
  SearchEngineExtractor: ofUrl('Gives the name of the search engine that a URL belongs to.', () => {
    const names = new Map(Object.entries(engineNames()));
    return (url) => names.get(siteOf(url)) ?? null;
  }),
  SearchTermExtractor: ofUrl("Gives the search terms in a search engine's URL.", (context) => {
    const hosts = new Set(hostsWithTerms());
    return (url) => {
      const terms = encodedTerms(url, hosts);
      return terms === undefined ? null : decodeQuery(terms, context);
    };
  }),
});
