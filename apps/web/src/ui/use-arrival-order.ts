import { useRef } from "react";

/**
 * Keeps the items in the order in which this page first showed them, so that a new one goes below the one that is being
 * read. Those that arrive together keep the order that they are given in.
 */
export function useArrivalOrder<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const order = useRef<string[]>([]);
  const present = new Map(items.map((item) => [keyOf(item), item]));
  order.current = [...new Set([...order.current.filter((key) => present.has(key)), ...present.keys()])];
  return order.current.map((key) => present.get(key) as Item);
}
