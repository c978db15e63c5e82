import { plainLine, shellWord } from "@warden/base";
import type { OfflineTools } from "@warden/protocol";
import { hinted } from "../terminal/hints.ts";
import { describeFindings, listIds } from "./findings.ts";

type Report = OfflineTools["repair"]["result"];

export function describeDryRun({
  healthy,
  worst_severity,
  findings,
}: OfflineTools["dryRun"]["result"]): string {
  const verdict = healthy ? "the store is healthy" : `the store is damaged (${worst_severity})`;
  return [...describeFindings(findings), `${verdict}; nothing was changed`].join("\n");
}

export function describeRepair(report: Report): string {
  const { healthy, backup_dir, resumed, blocked, collections, recovered, lost, unconfirmed, conflicts } =
    report;
  const parts = report.rewrote_manifest
    ? [{ name: "store.json", status: "repaired" }, ...collections]
    : collections;
  const repaired = parts.filter(({ status }) => status === "repaired").length;
  const nameless = lost.filter((id) => id.endsWith(":*"));
  const named = lost.filter((id) => !nameless.includes(id));
  return [
    resumed && "an interrupted repair was taken up",
    ...parts.map(({ name, status }) => `${name.padEnd(10)} ${status}`),
    backup_dir !== null && `the backup and repair-report.json are in ${plainLine(backup_dir)}`,
    recovered.length > 0 && `recovered ${listIds(recovered)}`,
    named.length > 0 && `LOST ${listIds(named)}`,
    ...nameless.map(
      (all) => `LOST an unknown number of records of ${all.slice(0, -2)}: not even their ids are left`,
    ),
    unconfirmed.length > 0 && `perhaps not the latest revision of ${listIds(unconfirmed)}`,
    ...describeFindings(report.findings),
    ...conflicts.flatMap(describeConflict),
    `repaired=${repaired} blocked=${blocked} conflicts=${conflicts.length} recovered=${recovered.length} lost=${lost.length}`,
    healthy
      ? hinted("the store is healthy; start the daemon with `warden daemon start`")
      : "the store is still damaged",
  ]
    .filter(Boolean)
    .join("\n");
}

function describeConflict({ collection, id, versions }: Report["conflicts"][number]): string[] {
  const choices = versions.map(({ version, writer, rev, deleted }) => {
    return plainLine(
      `--keep ${shellWord(`${id}=${version}`)}   revision ${rev}${deleted ? " (a deletion)" : ""}, written by ${writer}`,
    );
  });
  return [
    `${plainLine(id)} has ${versions.length} versions in ${collection}; choose one:`,
    ...choices.map((line) => `  ${line}`),
  ];
}
