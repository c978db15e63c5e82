import { type Git, lines, rawly } from "../command/git.ts";

/** Each ref's object, by the ref's raw name. Symbolic refs are left out. */
export async function listRefs(git: Git, selection: string[] = []): Promise<Record<string, string>> {
  const entries = await lines(rawly(git), [
    "for-each-ref",
    "--format=%(refname) %(objectname) %(symref)",
    ...selection,
  ]);
  return Object.fromEntries(
    entries.map((entry) => entry.split(" ")).flatMap(([name, id, target]) => (target ? [] : [[name, id]])),
  );
}
