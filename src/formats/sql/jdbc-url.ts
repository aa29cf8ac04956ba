import { PigError } from '../../diagnostics/diagnostic.ts';

/** What a JDBC URL says. No message quotes the URL, since it may hold a password. */
export interface JdbcUrl {
  readonly host: string;
  readonly port?: number;
  /** For SQLite, a path. */
  readonly database: string;
  readonly user?: string;
  readonly password?: string;
  /** By their names in lower case. */
  readonly settings: ReadonlyMap<string, string>;
}

const SERVER =
  /^(?:\/\/(?:(?<user>[^:/?@]*)(?::(?<password>[^/]*))?@)?(?<host>\[[\da-f:.]+\]|[\w.-]*)(?::(?<port>\d{1,5}))?(?:\/|$)|(?!\/))(?<database>[^/;]*)$/i;

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    // A lone percent sign stands for itself.
    return text;
  }
}

function cutAt(text: string, mark: string): [string, string] {
  const at = text.indexOf(mark);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}

/** Such as `postgresql`. */
export function subprotocolOf(url: string): string | undefined {
  return /^jdbc:(\w+):/i.exec(url)?.[1].toLowerCase();
}

export function parseJdbcUrl(url: string): JdbcUrl {
  const subprotocol = subprotocolOf(url);
  const [place, query] = cutAt(url.replace(/^jdbc:\w+:/i, ''), '?');
  const settings = new Map<string, string>();
  for (const [name, value] of query.split('&').map((pair) => cutAt(pair, '='))) {
    // MariaDB's driver alone takes values as they are written.
    settings.set(name.toLowerCase(), subprotocol === 'mariadb' ? value : decoded(value.replaceAll('+', ' ')));
  }
  if (subprotocol === 'sqlite') {
    const database = place.startsWith('file:') ? decoded(place.replace(/^file:(\/\/(?=\/))?/, '')) : place;
    return { host: '', database, settings };
  }
  const parts: Partial<Record<string, string>> | undefined = SERVER.exec(place)?.groups;
  if (parts === undefined || Number(parts.port) > 65_535) {
    throw new PigError('bad-argument', 'the JDBC URL cannot be read', {
      hint: `write jdbc:${subprotocol}://HOST:PORT/DATABASE?NAME=VALUE&NAME=VALUE, with one host`,
    });
  }
  return {
    host: parts.host?.replace(/^\[|\]$/g, '') || 'localhost',
    port: parts.port === undefined ? undefined : Number(parts.port),
    database: decoded(parts.database ?? ''),
    user: settings.get('user') ?? (parts.user && decoded(parts.user)),
    password: settings.get('password') ?? (parts.password && decoded(parts.password)),
    settings,
  };
}
