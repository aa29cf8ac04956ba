import { PigError } from '../diagnostics/diagnostic.ts';
import type { Channel } from '../hosts/channel.ts';
import { channelTo } from '../hosts/lease.ts';
import type { WireReader } from '../hosts/wire-reader.ts';
import type { Dynamic } from '../values/value.ts';
import { currentConnections } from './connections.ts';
import { serviceOf } from './urls.ts';

const SETTING = /^(fs|dfs|hadoop|ipc)\./;

/** What a host has answered to its settings. */
interface Configured {
  readonly settings: string;
  readonly defaultFs: string | undefined;
  readonly home: string | undefined;
}

const configured = new WeakMap<Channel, Configured>();

/** The reply is good until the next request. */
export function replyTo(channel: Channel, request: readonly Dynamic[]): WireReader {
  const wait = (): WireReader => channel.request(request);
  return currentConnections()?.whileWaiting?.(wait) ?? wait();
}

export const send = (channel: Channel, request: readonly Dynamic[]): Dynamic[] => replyTo(channel, request).rest();

/** This thread's channel to the host of a URL, which knows the present settings. */
export function reach(url: string): Configured & { readonly channel: Channel } {
  const [connections, service] = [currentConnections(), serviceOf(url)];
  const host = service && connections?.hostOf(service);
  if (connections === undefined || host === undefined) {
    throw new PigError('unsupported-scheme', `'${url}' cannot be reached from here`, {
      hint: 'copy the file to this machine, and use its local path',
    });
  }
  const channel = channelTo(host);
  const properties = [...connections.properties].filter(([name]) => SETTING.test(name));
  const settings = JSON.stringify(properties);
  let known = configured.get(channel);
  if (known?.settings !== settings) {
    const reply = send(channel, ['configure', new Map(properties)]);
    const [defaultFs, home] = reply.map((value) => (typeof value === 'string' ? value : undefined));
    known = { settings, defaultFs, home };
    configured.set(channel, known);
  }
  return { ...known, channel };
}

/** One request about a URL, with the first value of its reply. */
export function request(name: string, url: string, ...others: readonly Dynamic[]): Dynamic {
  return send(reach(url).channel, [name, url, ...others])[0] ?? null;
}
