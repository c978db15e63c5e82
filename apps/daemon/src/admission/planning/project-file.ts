import path from "node:path";
import { isRepoUrl } from "@warden/base";
import { type Git, readCommittedFile } from "@warden/git";
import { shellQuote } from "@warden/processes";
import { LIMITS, type Network, type Project, type RunSpec } from "@warden/protocol";
import type { Runtime } from "@warden/runtimes";
import { PROJECT_FILE, type ProjectFile, parseProjectFile } from "@warden/settings";
import type { Checkout } from "./plan-checkout.ts";

const NARROWEST_FIRST: Network[] = ["none", "allowlist", "open"];
/** A cluster is shared and costs money, so only the user sends a run there. */
const SANDBOXES: ProjectFile["runtime"][] = ["bwrap", "docker"];

export async function readProjectFile(
  git: Git,
  commit: string,
): Promise<{ file: ProjectFile | undefined; warnings: string[] }> {
  const bytes = await readCommittedFile(git, commit, PROJECT_FILE, LIMITS.configBytes + 1);
  if (bytes === null) return { file: undefined, warnings: [] };
  const { settings, leftOut } = parseProjectFile(bytes, `in commit ${commit.slice(0, 10)}`);
  const named = leftOut.map(({ key, line }) => `${key} (line ${line})`).join(", ");
  const warning = `left out of ${PROJECT_FILE}, since a repository may only narrow what a run may do: ${named}; \`warden project set\` gives these`;
  return { file: settings, warnings: leftOut.length > 0 ? [warning] : [] };
}

/** The sandbox that the file asks for, if neither the run nor its project has chosen, and it would otherwise have none. */
export function sandboxAskedBy(file: ProjectFile, spec: RunSpec, usual: Runtime): ProjectFile["runtime"] {
  const isOpen = spec.runtime === undefined && !usual.sandboxed;
  return isOpen && SANDBOXES.includes(file.runtime) ? file.runtime : undefined;
}

/** `spec` has what the project gives. What the run itself has `asked` for stays. */
export function narrowSpec(spec: RunSpec, asked: RunSpec, file: ProjectFile, runtime: Runtime): RunSpec {
  const timeouts = [spec.timeout, file.timeout].filter((each) => each !== undefined);
  const networks = [spec.network ?? runtime.defaultNetwork, file.network];
  const hasOwnReach = asked.network !== undefined || asked.allow_hosts?.length || !runtime.sandboxed;
  return {
    ...spec,
    timeout: asked.timeout ?? (timeouts.length > 0 ? Math.min(...timeouts) : undefined),
    network: hasOwnReach ? spec.network : NARROWEST_FIRST.find((each) => networks.includes(each)),
  };
}

/**
 * Gives the checkout the file's commands and copies, where the user's own settings have none. A repository that the user has
 * not added may neither run a command on the host nor have files of the host's copied.
 */
export function withProjectFile(
  checkout: Checkout,
  file: ProjectFile,
  { spec, project, runtime }: { spec: RunSpec; project: Project | null; runtime: Runtime },
): { checkout: Checkout; warnings: string[] } {
  const { delivery, repo } = checkout;
  const mayRun = project !== null || runtime.sandboxed;
  const leftOut = [
    !mayRun && file.setup && "setup",
    !mayRun && file.check && spec.check === undefined && "check",
    project === null && file.copy?.length && "copy",
  ].filter(Boolean);
  const isUnheld = !runtime.sandboxed && (file.network ?? "open") !== "open";
  const warnings = [
    leftOut.length > 0 &&
      `left out of ${PROJECT_FILE}, since this repository is no project of yours: ${leftOut.join(", ")}; read the file, and if you trust it, run \`${commandToAdd(repo)}\``,
    isUnheld && `the network of ${PROJECT_FILE} does not hold for a local run; add --runtime bwrap`,
  ].filter((each) => typeof each === "string");
  const settled = {
    ...delivery,
    file,
    setup: delivery.setup ?? (mayRun ? file.setup : null) ?? null,
    copy: [...new Set([...delivery.copy, ...((project && file.copy) ?? [])])],
  };
  const check = checkout.check ?? (mayRun ? file.check : null) ?? null;
  return { checkout: { ...checkout, delivery: settled, check }, warnings };
}

function commandToAdd(repo: string): string {
  const last = path.basename(isRepoUrl(repo) ? repo.replace(/.*:/, "") : repo, ".git");
  const name = last.replace(/[^\w.-]+/g, "-").replace(/^[\W_]+/, "") || "app";
  return `warden project add ${name} ${/^[\w@:/.+-]+$/.test(repo) ? repo : shellQuote(repo)}`;
}
