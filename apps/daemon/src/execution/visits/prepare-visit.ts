import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { badInput, isRepoUrl } from "@warden/base";
import { exists, PRIVATE_FOLDER } from "@warden/files";
import { identityEnv, withoutGitLocation } from "@warden/git";
import { writeHome } from "@warden/harnesses";
import type { Environment, VisitBody } from "@warden/protocol";
import { runFolder, type Task } from "@warden/run-folder";
import type { Attempt } from "@warden/runtimes";
import type { Settings } from "@warden/settings";
import { withoutCheckoutPaths } from "../../admission/planning/checkout-variables.ts";
import { isLendable } from "../../admission/planning/lent-folder.ts";
import type { Runtimes } from "../../admission/runtimes.ts";
import type { ChangeServices } from "../../changes/services.ts";
import type { Projects } from "../../repos/projects/projects.ts";
import { attemptOf } from "../../runs/places.ts";
import type { RunRecord } from "../../runs/record.ts";
import { runVariables } from "../../runs/variables.ts";
import { sandboxAccess } from "../../secrets/harness-account.ts";
import { runEnvironment } from "../../secrets/run-environment.ts";
import { planGateway } from "../gateway/plan-gateway.ts";
import type { PackageManagers } from "../network/package-managers/package-managers.ts";
import { findUserNetwork } from "../network/user-network.ts";
import { directoryOf, type Place } from "./place.ts";

export interface VisitServices {
  delivery: ChangeServices;
  projects: Projects;
  runtimes: Runtimes;
  packageManagers: PackageManagers;
  settings: Settings;
  /** The command that starts a runner. */
  runner: string[];
}

interface Order extends VisitBody {
  place: Place;
  run: RunRecord;
  attempt: Attempt;
}

/** These describe the person's terminal, and go everywhere. */
const OF_TERMINAL = /^(TERM|COLORTERM|NO_COLOR|FORCE_COLOR)$/;
/** These lead to the person's session. Those of the run may be of another, which has ended. */
const OF_SESSION =
  /^(TERM\w*|COLORTERM|NO_COLOR|FORCE_COLOR|TMUX(_PANE)?|SHELL|(WAYLAND_)?DISPLAY|XAUTHORITY|SSH_\w+|GPG_TTY|DBUS_SESSION_BUS_ADDRESS|VSCODE_\w+|WARDEN_(URL|TOKEN))$/;
const SANDBOX_SHELL = ["/bin/sh", "-c", "command -v bash >/dev/null && exec bash; exec /bin/sh"];

/** Writes the files from which the runner does one visit. */
export async function prepareVisit(services: VisitServices, order: Order): Promise<void> {
  const { delivery, runtimes, settings } = services;
  const { place, run, attempt, kind, command, terminal, caller } = order;
  const workspace = run.git && directoryOf(delivery.dataDir, place);
  const inner = workspace && path.join(workspace, run.internal.subdirectory);
  const setup = place.made && kind !== "editor" && run.internal.delivery?.setup;
  const shell = run.sandboxed ? SANDBOX_SHELL : [caller.env.SHELL || "/bin/sh"];
  const argv = command ?? shell;
  const task: Omit<Task, "mark"> = {
    isVisit: true,
    // The work may have removed the folder that it began in.
    cwd: inner && fs.existsSync(inner) ? inner : (workspace ?? run.cwd),
    umask: caller.umask,
    interactive: terminal,
    setup: workspace && setup ? { command: setup, cwd: workspace } : undefined,
    work: { kind: "command", argv },
    limits: { timeoutMs: null, maxUsd: null },
    output: { maxBytes: settings.max_log_size, diskFullMs: settings.disk_full_timeout },
    spentUsd: 0,
  };
  const own = runVariables({ id: run.id, port: place.port });
  fs.mkdirSync(attempt.folder.dir, { recursive: true, mode: PRIVATE_FOLDER });

  if (kind === "editor") return runtimes.local.prepare(attempt, task, { ...forGit(caller.env), ...own });
  if (!run.sandboxed)
    return runtimes.local.prepare(attempt, task, { ...(await onHost(services, order, workspace)), ...own });

  const runtime = runtimes.of(run);
  await runtimes.assertUsable(runtime);
  const added = { ...pick(caller.env, OF_TERMINAL), ...own };
  if (!runtime.commandInside) return prepareInBox(services, order, task, added, workspace);
  const inside = { argv, env: added, isTerminal: terminal };
  const outside = await runtime.commandInside(attemptOf(delivery.dataDir, run), inside);
  const work = { kind: "command", argv: outside.argv } as const;
  return runtimes.local.prepare(attempt, { ...task, cwd: attempt.folder.dir, work }, outside.env);
}

/** An open run's own variables. Those of a closed one are gone, so the caller's stand in, as for a follow-up. */
async function onHost(services: VisitServices, order: Order, workspace: string | null): Promise<Environment> {
  const { place, run, caller } = order;
  const repo = run.git?.repo;
  const inherited = repo && !isRepoUrl(repo) ? withoutCheckoutPaths(caller.env, repo).env : caller.env;
  const ofRun = place.made
    ? runEnvironment(inherited, givenTo(services, order))
    : (services.delivery.environments.read(run.id) ?? lostEnvironment());
  const all = Object.entries({ ...ofRun, ...pick(caller.env, OF_SESSION) });
  const env = Object.fromEntries(all.filter(([name]) => !run.internal.withheld?.includes(name)));
  return workspace ? { ...forGit(env), ...(await identityEnv(workspace, { env })) } : env;
}

/** A sandbox of the run's kind, beside the run's own. It reaches the same hosts, and no model. */
async function prepareInBox(
  services: VisitServices,
  order: Order,
  task: Omit<Task, "mark">,
  added: Environment,
  workspace: string | null,
): Promise<void> {
  const { delivery, runtimes, packageManagers, settings, runner } = services;
  const { place, run, attempt } = order;
  const runtime = runtimes.of(run);
  const { env: user } = place.access;
  const given = givenTo(services, order);
  const userNetwork = await findUserNetwork(delivery, packageManagers, run, runtime, user);
  const { home } = attempt.folder.run;
  if (place.made && !(await exists(home))) {
    fs.mkdirSync(home, { mode: PRIVATE_FOLDER });
    await writeHome(home, userNetwork.files);
  }
  const runsHome = runFolder(delivery.dataDir.runs, run.id).home;
  const ofNetwork = Object.entries(userNetwork.env).map(([name, value]) => [
    name,
    value.replace(runsHome, () => home),
  ]);
  // This puts placeholders in the place of any keys among the variables.
  const access = await sandboxAccess(run.harness, { env: user, given }, { model: run.model });
  const env = { ...Object.fromEntries(ofNetwork), ...(access?.given ?? given), ...added };
  const reach = { run, settings, env, cwd: task.cwd, userNetwork, runner, caller: user };
  const fronted = await planGateway({ ...reach, access: null, isCapped: false });

  const caller = { searchPath: given.PATH ?? user.PATH ?? "", home: user.HOME ?? os.homedir() };
  const lent = workspace ?? (isLendable(run.cwd, caller.home) ? run.cwd : null);
  const folder = lent === null ? null : { path: lent, isClone: workspace !== null };
  const sandbox = { image: run.image, network: run.network, folder, caller };
  await runtime.prepare(attempt, { ...task, sandbox, gateway: fronted.gateway }, fronted.env);
}

/** What `--env` and the project add. Of a closed run, only the project's are still known. */
function givenTo({ delivery, projects }: VisitServices, { place, run }: Order): Environment {
  if (!place.made) return delivery.environments.readGiven(run.id) ?? lostEnvironment();
  const project = projects.get(run.project);
  return project ? projects.variables(project) : {};
}

function lostEnvironment(): never {
  throw badInput("the run has just ended, or its saved environment is gone", "try again");
}

function pick(env: Environment, names: RegExp): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => names.test(name)));
}

function forGit(env: Environment): Environment {
  return withoutGitLocation(env) as Environment;
}
