import { Channel, type Host } from './channel.ts';
import type { Child } from './child.ts';
import { HostProcess } from './pool.ts';

const leases = new Map<string, { readonly channel: Channel; readonly process?: HostProcess }>();
let borrow: ((host: Host) => Child) | undefined;

/** Tells a worker thread how to get a host from the main one. */
export function borrowHostsBy(way: (host: Host) => Child): void {
  borrow = way;
}

/** A host that is this thread's alone until `endLeases`, so the handles that it gives last as long. */
export function channelTo(host: Host): Channel {
  const key = JSON.stringify(host);
  const known = leases.get(key);
  if (known !== undefined && !known.channel.isBroken) return known.channel;
  known?.process?.discard();
  const process = borrow ? undefined : HostProcess.take(host);
  const channel = new Channel(host, process?.child ?? (borrow as NonNullable<typeof borrow>)(host));
  leases.set(key, { channel, process });
  return channel;
}

export function endLeases(): void {
  for (const { channel, process } of leases.values()) {
    if (channel.isBroken) process?.discard();
    else process?.giveBack();
  }
  leases.clear();
}
