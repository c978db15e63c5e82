import { type Git, lines, rawly } from "../command/git.ts";

/** Each ref's object, by the ref's raw name. Symbolic refs are left out. */
export async function listRefs(git: Git, selection: string[] = []): Promise<Record<string, string>> {
  return (await listAllRefs(git, selection)).direct;
}

/** `direct` is what `listRefs` gives, and `symbolic` has each other ref's raw target. */
export async function listAllRefs(
  git: Git,
  selection: string[],
): Promise<Record<"direct" | "symbolic", Record<string, string>>> {
  const format = "--format=%(refname) %(objectname) %(symref)";
  const entries = (await lines(rawly(git), ["for-each-ref", format, ...selection])).map((entry) =>
    entry.split(" "),
  );
  return {
    direct: Object.fromEntries(entries.flatMap(([name, id, target]) => (target ? [] : [[name, id]]))),
    symbolic: Object.fromEntries(entries.flatMap(([name, , target]) => (target ? [[name, target]] : []))),
  };
}
