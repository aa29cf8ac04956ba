import type { Join, Node } from '../plan/nodes.ts';
import type { Block } from '../runtime/blocks.ts';
import type { Exchange } from '../runtime/exchange.ts';
import type { Layout } from './records/payload.ts';
import type { LoadShape, StoreShape, StoreTarget } from './stage.ts';

/** An input of a node that needs all its rows first. One stage or several write it, and later ones read it. */
export interface Port {
  readonly node: Node;
  /** The index of the input, or `SCALAR` for the node's own rows, read as a scalar. */
  readonly input: number;
  exchange: Exchange;
  /** The input is small, so its groups come out in the order of their keys. */
  readonly inKeyOrder: boolean;
  readonly blocks: Block[];
  /** Chosen by the first stage that writes it. */
  layout?: readonly Layout[];
}

export const SCALAR = -1;

/**
 * `broadcast`: every task holds the whole `build` input, and the other streams past it within its own stage.
 * `hash`: both are exchanged, and each bucket of `build` becomes a table. `sort`: both are exchanged and sorted.
 * `range`: both are kept, and every task searches all of `build` for some rows of the other.
 */
export interface JoinMethod {
  readonly kind: 'broadcast' | 'hash' | 'sort' | 'range';
  readonly build: 0 | 1;
}

/** Where a node's rows go within a stage. */
export type Route =
  | { readonly kind: 'node'; readonly node: Node; readonly input: number }
  | { readonly kind: 'port'; readonly port: Port }
  | { readonly kind: 'dump'; readonly exchange: Exchange }
  | { readonly kind: 'store'; readonly target: StoreTarget; readonly shape: StoreShape };

/** What the driver has decided about one stage. */
export interface StagePlan {
  readonly source: Node;
  readonly loadShape?: LoadShape;
  /** Every field that a LOAD declares is cast, read or not. */
  readonly strict: boolean;
  readonly countsRows?: boolean;
  readonly routes: ReadonlyMap<Node, readonly Route[]>;
  portOf(node: Node, input: number): Port;
  methodOf(join: Join): JoinMethod;
  /** The folder of the first STORE that a node's rows lead to. */
  folderOf?(node: Node): string | undefined;
}
