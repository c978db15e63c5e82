import type { ProcessIdentity, ProcessInfo } from "./table.ts";

export interface Tree {
  mark: string | null;
  /** Processes known to belong, such as the first one. */
  roots: ProcessIdentity[];
}

/** Those that bear the mark or are roots, with their descendants and the process groups that they lead. */
export function membersOf(tree: Tree, processes: ProcessInfo[], bootId: string): ProcessInfo[] {
  const rootStarts = new Map(
    tree.roots.filter((root) => root.bootId === bootId).map((root) => [root.pid, root.startTime]),
  );
  const members = new Map<number, ProcessInfo>();
  const belongs = (each: ProcessInfo): boolean =>
    (each.mark !== null && each.mark === tree.mark) ||
    rootStarts.get(each.pid) === each.startTime ||
    members.has(each.parent) ||
    members.has(each.group);

  for (let known = -1; known !== members.size; ) {
    known = members.size;
    for (const each of processes) if (belongs(each)) members.set(each.pid, each);
  }
  return [...members.values()];
}
