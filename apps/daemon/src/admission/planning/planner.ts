import { badInput } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import {
  type Caller,
  type Environment,
  LIMITS,
  optionsWhere,
  type Run,
  type RunSpec,
} from "@warden/protocol";
import type { Prices, Settings } from "@warden/settings";
import type { Projects } from "../../repos/projects/projects.ts";
import type { Repositories } from "../../repos/workspaces/repositories.ts";
import type { RunRecord } from "../../runs/record.ts";
import type { DaemonUser } from "../../secrets/run-environment.ts";
import { runEnvironment } from "../../secrets/run-environment.ts";
import type { Environments } from "../../secrets/saved-environments.ts";
import type { Budgets } from "../../spend/budgets.ts";
import { inheritAttachments } from "../attachments/keep-attachments.ts";
import { createAttachmentReader, type OpenAttachment, openFrom } from "../attachments/read-attachments.ts";
import type { Runtimes } from "../runtimes.ts";
import type { Agents } from "./agents.ts";
import { type Filtered, refuseCheckoutProgram, withoutCheckoutPaths } from "./checkout-variables.ts";
import { expandHome } from "./expand-home.ts";
import type { FollowUp } from "./follow-up.ts";
import { NO_FOLDER_ON_CLUSTER, warningsOfFolder } from "./lent-folder.ts";
import { findMembership, type Membership } from "./membership.ts";
import { type Plan, tagsOf } from "./new-record.ts";
import { type Place, planPlace } from "./plan-place.ts";
import {
  findBinaryFor,
  planIsolation,
  requireRunnableHarness,
  requireVisibleProgram,
} from "./plan-sandbox.ts";
import { chooseAgent, planWork } from "./plan-work.ts";
import { inheritAgent, inheritSpec } from "./project-defaults.ts";
import { narrowSpec, sandboxAskedBy, withProjectFile } from "./project-file.ts";
import { createVet } from "./vet-agent.ts";

const WORKSPACE_OPTIONS = optionsWhere({ for: "workspace" });

interface PlannerOptions {
  agents: Agents;
  prices: Prices;
  projects: Projects;
  repositories: Repositories;
  budgets: Budgets;
  runtimes: Runtimes;
  sandbox: Settings["sandbox"];
  dataDir: DataDir;
  daemon: DaemonUser;
}

/** A `settled` membership is not looked for again. */
export type Planner = (spec: RunSpec, settled?: Membership) => Promise<Plan & Environments>;

/** Makes the planner for one request. */
export type PlannerFor = (
  caller: Caller | undefined,
  trigger: Run["trigger"],
  followUp?: FollowUp,
  family?: Family,
) => Planner;

/** For the request of a run. */
interface Family {
  parent: RunRecord;
  openAttachment: OpenAttachment;
}

/** Checks all that can be checked before a run is accepted. One planner serves one request, and changes nothing but a mirror. */
export function createPlanner(
  { agents, prices, projects, budgets, repositories, runtimes, sandbox, dataDir, daemon }: PlannerOptions,
  caller: Caller | undefined,
  trigger: Run["trigger"],
  followUp?: FollowUp,
  family?: Family,
): Planner {
  const { env: inherited, umask } = caller ?? daemon;
  const origin = { cwd: caller?.cwd ?? null, home: daemon.home, env: runEnvironment(inherited) };
  // A batch asks git about each repository once, and all its runs start from the same commit.
  const places = new Map<string, Place>();
  const memberships = new Map<string, Membership>();
  const filtered = new Map<string, Filtered>();
  const layered = new Map<string, { whole: Environment; env: Environment }>();
  const usable = new Set<string>();
  const foundPrograms = new Set<string>();
  const runnable = new Set<string>();
  const readAttachments = createAttachmentReader(family?.openAttachment ?? openFrom(caller?.cwd ?? null));
  const vet = createVet(prices);

  return async (given, settled) => {
    const asked = expandHome(given, origin);
    const memberKey = JSON.stringify([
      asked.project,
      asked.repo,
      asked.cwd,
      asked.runtime,
      asked.prompt === undefined,
    ]);
    const { project, warnings } =
      settled ??
      memberships.get(memberKey) ??
      (await findMembership(asked, origin, projects, runtimes.named(asked.runtime).sandboxed));
    memberships.set(memberKey, { project, warnings });

    const usualRuntime = runtimes.named(asked.runtime ?? project?.runtime ?? undefined);
    const isSandboxed = usualRuntime.sandboxed;
    const full = project ? inheritSpec(asked, project, { projects, agents }, isSandboxed) : asked;
    const chosen = project ? inheritAgent(chooseAgent(full, agents), project) : chooseAgent(full, agents);
    // No one is there to answer the questions of a run that a schedule or a label starts.
    const isUnattended = trigger === "schedule" || trigger === "issue";
    const permissions = chosen.permissions ?? (isSandboxed ? "all" : isUnattended ? "edits" : "ask");
    const { command } = planWork(full, { ...chosen, permissions });
    if (full.max_restarts !== undefined && !full.keep_alive) {
      throw badInput("--max-restarts has no effect without --keep-alive", "add --keep-alive");
    }
    if (tagsOf(full).length > LIMITS.tags)
      throw badInput(`a run has at most ${LIMITS.tags} tags, in "tags" and "tag" together`, "leave some out");
    const attachments = await readAttachments(full.attach ?? []);
    if (followUp && command === null)
      attachments.unshift(...(await inheritAttachments(dataDir, followUp, attachments)));

    const placeKey = JSON.stringify([
      full.project,
      full.repo,
      full.cwd,
      ...WORKSPACE_OPTIONS.map((name) => full[name]),
      command === null,
      isSandboxed,
    ]);
    const found =
      places.get(placeKey) ??
      (await planPlace(full, {
        ...origin,
        umask,
        repositories,
        project,
        followUp,
        parent: family?.parent,
        isSandboxed,
      }));
    places.set(placeKey, found);
    const place = { ...found, warnings: [...warnings, ...found.warnings, ...(followUp?.warnings ?? [])] };

    const file = found.checkout?.delivery.file;
    const confined = file && sandboxAskedBy(file, full, usualRuntime);
    const runtime = confined ? runtimes.named(confined) : usualRuntime;
    const spec = file ? narrowSpec(full, asked, file, runtime) : full;
    const agent = file ? inheritAgent({ ...chosen, permissions }, file) : chosen;
    const work = planWork(spec, { ...agent, permissions: agent.permissions ?? permissions });
    if (file && place.checkout) {
      // A follow-up names the sandbox itself, and must not get a sandbox's usual permissions by that.
      const kept = confined && command === null ? { ...file, permissions: agent.permissions } : file;
      const applied = withProjectFile(place.checkout, kept, { spec, project, runtime });
      place.checkout = applied.checkout;
      if (!followUp?.isTrial) place.warnings.push(...applied.warnings);
    }
    const isolation = planIsolation(spec, project, runtime, sandbox);
    if (!usable.has(runtime.name)) await runtimes.assertUsable(runtime);
    usable.add(runtime.name);

    if (runtime.warnings) place.warnings.push(...(await runtime.warnings()));
    if (runtime.isRemote && !place.checkout) place.warnings.push(NO_FOLDER_ON_CLUSTER);
    else if (runtime.sandboxed && !place.checkout)
      place.warnings.push(...warningsOfFolder(place.cwd, origin.env.HOME ?? daemon.home, dataDir));

    const checkout =
      !runtime.sandboxed && place.checkout?.dir === place.checkout?.repo && place.checkout?.dir;
    const own = (checkout && (filtered.get(checkout) ?? withoutCheckoutPaths(origin.env, checkout))) || null;
    if (checkout && own) filtered.set(checkout, own);
    place.warnings.push(...(own?.warnings ?? []));
    const envKey = JSON.stringify([checkout, agent.env, spec.env]);
    const { whole, env } = layered.get(envKey) ?? {
      whole: runEnvironment(inherited, agent.env, spec.env),
      env: runEnvironment(own?.env ?? inherited, agent.env, spec.env),
    };
    layered.set(envKey, { whole, env });
    const hasOwnVariables = Object.keys(agent.env).length > 0;
    const environments = runtime.sandboxed
      ? { env: origin.env, given: { ...agent.env, ...spec.env } }
      : { env, ...(hasOwnVariables && { withoutAgent: runEnvironment(own?.env ?? inherited, spec.env) }) };
    const [program] = work.command ?? [];
    // A program of the repository's own cannot be looked for until the workspace is there and set up.
    const isInWorkspace = place.checkout !== null && program?.includes("/") && !program.startsWith("/");
    const programKey = JSON.stringify([placeKey, runtime.name, program, env.PATH]);
    const isKnown = isInWorkspace || place.checkout?.delivery.setup || foundPrograms.has(programKey);
    if (program !== undefined && !isKnown) {
      if (own) refuseCheckoutProgram(program, env, whole);
      requireVisibleProgram(runtime, program, env, place);
    }
    foundPrograms.add(programKey);
    const binary = findBinaryFor(runtime, agent, whole, place.cwd);
    const harnessKey = JSON.stringify([placeKey, runtime.name, binary, environments.given]);
    if (binary !== null && !runnable.has(harnessKey))
      await requireRunnableHarness(runtime, { harness: agent.harness, binary }, environments, place);
    runnable.add(harnessKey);
    const isBudgeted = budgets.over(project?.name ?? null).length > 0;
    place.warnings.push(
      ...(await vet({
        agent,
        work,
        isBudgeted,
        isRemote: runtime.isRemote === true,
        binary,
        cwd: place.cwd,
        ...environments,
      })),
    );
    return {
      spec,
      asked,
      followUp,
      project,
      agent,
      work,
      attachments,
      place,
      runtime,
      binary,
      isolation,
      umask,
      ...environments,
    };
  };
}
