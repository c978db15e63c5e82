import { countOf, WardenError } from "@warden/base";
import { type DataDir, locateDataDir } from "@warden/base/data-dir";
import { commandFor } from "@warden/integrity";
import type { AdvisedFinding, Finding } from "@warden/protocol";

export interface Damage {
  findings: AdvisedFinding[];
  error: WardenError;
}

/** Gives each finding the exact command that deals with it. */
export function advise(
  dataDir: DataDir,
  findings: Finding[],
  keep?: Record<string, string>,
): AdvisedFinding[] {
  const isDefault = dataDir.root === locateDataDir(undefined, {}).root;
  const circumstances = { dataDir: isDefault ? undefined : dataDir.root, findings, keep };
  return findings.map((finding) => ({ ...finding, command: commandFor(finding, circumstances) }));
}

export function damageOf(dataDir: DataDir, found: Finding[], isDaemonRunning: boolean): Damage {
  const findings = advise(dataDir, found).filter(({ command }) => command !== null);
  const unfinished = findings.find(({ code }) => code === "repair_unfinished");
  // The command with the most flags covers the others.
  const worst =
    unfinished ?? findings.toSorted((a, b) => (b.command?.length ?? 0) - (a.command?.length ?? 0))[0];
  const others = findings.length > 1 ? ` (and ${countOf(findings.length - 1, "more finding")})` : "";
  const stop = isDaemonRunning ? "stop the daemon with `warden daemon stop`, then " : "";
  // Postgres has no second copy of a record, so there a salvage only gives the damaged ones up.
  const isLoss = worst?.severity === "data-corruption" && worst.file?.startsWith("warden.");
  const choice =
    worst?.code === "collection_behind"
      ? "restore a newer backup of the database, or go on from this one with"
      : "restore the database from its backup, or give up what is damaged with";
  const verb = isLoss ? choice : "run";
  const error = new WardenError(
    "store_degraded",
    `the store is damaged: ${worst?.file}: ${worst?.message}${others}`,
    `${stop}${unfinished ? "finish the repair with" : verb} \`${worst?.command}\`; \`warden doctor\` lists all findings`,
  );
  return { findings, error };
}
