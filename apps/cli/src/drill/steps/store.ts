import fs from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { countOf, ERROR_CODES } from "@warden/base";
import type { RepairReport } from "@warden/protocol";
import type { DrillFleet } from "../drill-fleet.ts";
import { ensure, type Step } from "../step.ts";
import { dispatchOnce, ensureUntouched, ensureWriting } from "../witnesses.ts";

const DEGRADED = ERROR_CODES.store_degraded.exit;
const SEGMENT = "closed/seg-000001.ndjson";

export const damageStore: Step = {
  name: "damage the store",
  doing: "damaging the store",
  async take(fleet) {
    const { runs } = await fleet.client.call("listRuns", { query: { state: "closed" } });
    fleet.records = await Promise.all(runs.map((run) => fleet.show(run)));
    await fleet.stopDaemon();
    changeOneByte(path.join(fleet.dataDir.store, SEGMENT));
    const damaged = contentsOf(fleet);
    await fleet.startDaemon();

    await fleet.expect(DEGRADED, "ls", "--all");
    await fleet.expect(DEGRADED, "run", "--", "/bin/sh", "-c", ":");
    const { failures } = await fleet.client.call("storeHealth");
    const finding = failures.find(({ file }) => file?.endsWith(SEGMENT));
    ensure(finding?.command, "the daemon does not name the damaged file and its repair");
    await ensureWriting(fleet);
    await fleet.stopDaemon();
    ensure(isDeepStrictEqual(contentsOf(fleet), damaged), "the daemon wrote to the damaged store");
    return "one changed byte was found, the store was refused and left as it was, and runs went on";
  },
};

export const repairStore: Step = {
  name: "repair the store",
  doing: "repairing the store",
  async take(fleet) {
    const report: RepairReport = JSON.parse(await fleet.expect(0, "repair", "agents", "--salvage", "--json"));
    ensure(report.lost.length === 0, `the repair lost ${countOf(report.lost.length, "record")}`);
    ensure(report.backup_dir && fs.existsSync(report.backup_dir), "the repair made no backup");
    await fleet.startDaemon();

    for (const before of fleet.records)
      ensure(
        isDeepStrictEqual(await fleet.show(before), before),
        `the record of "${before.name}" has changed`,
      );
    await (await dispatchOnce(fleet, "after-repair"))();
    await ensureUntouched(fleet);
    return `it made a backup, all ${countOf(fleet.records.length, "closed record")} are as they were, and a new run ran`;
  },
};

/** The line stays valid JSON, so that only its checksum can show the damage. */
function changeOneByte(segment: string): void {
  const bytes = fs.readFileSync(segment);
  const at = bytes.indexOf("echo started");
  ensure(at !== -1, `${SEGMENT} does not hold the runs that have closed`);
  bytes.write("E", at);
  fs.writeFileSync(segment, bytes);
}

function contentsOf({ dataDir }: DrillFleet): Map<string, Buffer> {
  const files = fs
    .readdirSync(dataDir.store, { recursive: true, encoding: "utf8" })
    .map((name) => path.join(dataDir.store, name))
    .filter((file) => fs.statSync(file).isFile());
  return new Map(files.map((file) => [file, fs.readFileSync(file)]));
}
