// The way by which a symbol was reached, in words.

import type { GraphNode } from "../engine/api";
import { symbolName } from "../wording";

/** `shop/cart.py#method:Cart.total` is shown as `Cart.total`. */
export function targetName(target: string): string {
  return symbolName(target.slice(target.indexOf("#") + 1));
}

/** For a target in the node's `path` or `via`. */
export function nameOnWay({ via }: GraphNode, target: string): string {
  return via?.labels?.[target] ?? targetName(target);
}

/** The targets between a node and the one that it hangs from. Empty if it uses that directly. */
export function intermediaries({ path, via }: GraphNode): string[] {
  return via ? path.slice(path.indexOf(via.parent) + 1) : [];
}
