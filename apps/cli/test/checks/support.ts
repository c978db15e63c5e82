import { processesUnder, signal } from "@warden/test-kit";

/** Edits, deletes, commits, stashes and tags, and leaves files of every kind and a process. */
export const LITTER = `echo litter > a.txt; git add -A; git commit -qm Litter; git tag litter; git branch side
  echo litter > stashed; git stash -qu; echo litter > loose; mkdir -p out; echo litter > out/litter; rm -f b.txt out/mine
  sleep 600 &`;

export const roundsOf = async (fleet, id) =>
  (await fleet.events(id)).filter(({ type }) => type === "check").map(({ data }) => data);

/** The runner and its script, which are on this machine for every runtime but one. */
export function killRunner(fleet, id) {
  for (const pid of processesUnder(fleet.inData("runs", id))) signal(pid, "SIGKILL");
}
