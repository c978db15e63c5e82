import fs from "node:fs";
import { countOf } from "@warden/base";
import type { Run } from "@warden/protocol";
import { runFolder } from "@warden/run-folder";
import type { DrillFleet } from "./drill-fleet.ts";
import { ensure } from "./step.ts";

const HOLD = "keep-counting";
/** The last line shows how many there should be. */
const COUNT = `n=0; while [ -e ${HOLD} ]; do n=$((n + 1)); echo $n; sleep 0.2; done; echo "total $n"`;

/** Starts runs that print numbered lines until they are released. One with a timeout has a runner, as an agent does. */
export async function startWitnesses(fleet: DrillFleet): Promise<void> {
  fs.writeFileSync(fleet.file(HOLD), "");
  const runs = [
    await fleet.dispatch("plain", COUNT),
    await fleet.dispatch("with-runner", COUNT, { timeout: "1h" }),
    await fleet.dispatch("kept-alive", COUNT, { keep_alive: true }),
  ];
  fleet.witnesses = await Promise.all(runs.map((run) => fleet.started(run)));
  await ensureUntouched(fleet);
}

/** Looks at the runs' own files, so it needs no daemon, store or tmux. */
export async function ensureWriting(fleet: DrillFleet): Promise<void> {
  const sizeOf = ({ id }: Run): number =>
    fs.statSync(runFolder(fleet.dataDir.runs, id).output, { throwIfNoEntry: false })?.size ?? 0;
  await Promise.all(
    fleet.witnesses.map((run) => {
      const before = sizeOf(run);
      return fleet.until(`the run "${run.name}" goes on writing`, async () => sizeOf(run) > before);
    }),
  );
}

/** The daemon has each as running, in the process in which it began, and each is still at work. */
export async function ensureUntouched(fleet: DrillFleet): Promise<void> {
  for (const before of fleet.witnesses) {
    const { name, state, pid, detail } = await fleet.show(before);
    ensure(state === "running", `the run "${name}" is ${state}${detail ? `: ${detail}` : ""}`);
    ensure(pid === before.pid, `the run "${name}" was started again`);
  }
  await ensureWriting(fleet);
}

/** Lets them end, and says how much they wrote. */
export async function releaseWitnesses(fleet: DrillFleet): Promise<string> {
  fs.rmSync(fleet.file(HOLD));
  let total = 0;
  for (const run of fleet.witnesses) {
    const { name, state } = await fleet.closed(run);
    ensure(state === "succeeded", `the run "${name}" ended as ${state}`);
    const lines = (await fleet.expect(0, "logs", run.id)).trimEnd().split("\n");
    const expected = (index: number): string =>
      index < lines.length - 1 ? `${index + 1}` : `total ${index}`;
    const wrong = lines.findIndex((line, index) => line !== expected(index));
    ensure(wrong === -1, `the output of the run "${name}" is wrong from line ${wrong + 1}`);
    total += lines.length;
  }
  return countOf(total, "line");
}

/** Dispatches a run that leaves a line each time that it starts. The function that it gives awaits its one success. */
export async function dispatchOnce(fleet: DrillFleet, name: string): Promise<() => Promise<void>> {
  const run = await fleet.dispatch(name, `echo started >> ${name}`);
  return async () => {
    const { state, detail } = await fleet.closed(run);
    ensure(state === "succeeded", `the run "${name}" ended as ${state}${detail ? `: ${detail}` : ""}`);
    ensure(fs.readFileSync(fleet.file(name), "utf8") === "started\n", `the run "${name}" ran more than once`);
  };
}
