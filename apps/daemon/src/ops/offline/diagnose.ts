import fs from "node:fs";
import { countOf, toWardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { findOwner } from "@warden/locking";
import { systemTable } from "@warden/processes";
import type { Diagnosis, HealthCheck, TmuxHealth } from "@warden/protocol";
import { defaultSettings, findBlankKeys, loadSettings, type Settings } from "@warden/settings";
import { probeTmux } from "@warden/tmux";
import { loadAgents } from "../../admission/planning/agents.ts";
import { damageOf } from "../../runs/store/damage.ts";
import { fail, ok, warn } from "../check.ts";
import { configChecks } from "../health/config-check.ts";
import { diskCheck } from "../health/disk-check.ts";
import { startProgressOf } from "../start-progress.ts";
import { inspectEither } from "./either-store.ts";
import type { ToolContext } from "./tool-context.ts";

const STORE = "agent store";

/** What can be found out with no help from the daemon. It changes nothing. */
export async function diagnose(context: ToolContext): Promise<Diagnosis> {
  const { dataDir } = context;
  const config = readConfig(dataDir);
  const [tmux, store] = await Promise.all([lookAtTmux(dataDir, config.settings), lookAtStore(context)]);
  const disk = fs.existsSync(dataDir.root) ? [diskCheck(dataDir.root)] : [];
  return {
    checks: [store.check, tmux.check, ...disk, ...config.problems],
    tmux: tmux.health,
    findings: store.findings,
    verifying: store.verifying,
  };
}

function readConfig(dataDir: DataDir): { settings: Settings; problems: HealthCheck[] } {
  try {
    const settings = loadSettings(dataDir);
    loadAgents(settings.agents);
    const doubts = { blankKeys: findBlankKeys(dataDir.config), publicProjects: settings.web.public_projects };
    return { settings, problems: configChecks(doubts, null) };
  } catch (error) {
    return { settings: defaultSettings(), problems: [failureOf("config", error)] };
  }
}

async function lookAtTmux(
  dataDir: DataDir,
  { tmux }: Settings,
): Promise<{ check: HealthCheck; health: TmuxHealth }> {
  const health = {
    binary: null,
    version: null,
    socket: dataDir.tmuxSocket,
    server_pid: null,
    expected: null,
    seen: null,
  };
  try {
    const options = {
      dataDir,
      table: systemTable(),
      binary: tmux.binary,
      timeoutMs: tmux.timeout,
      env: process.env,
    };
    const probe = await probeTmux(options);
    if (probe.kind === "no server")
      return { check: ok("tmux", `no server is running; ${probe.binary} would start one`), health };
    const check = ok("tmux", `it answers (pid ${probe.pid}), with ${countOf(probe.panes, "pane")}`);
    return { check, health: { ...health, binary: probe.binary, server_pid: probe.pid } };
  } catch (error) {
    return { check: failureOf("tmux", error), health };
  }
}

async function lookAtStore(
  context: ToolContext,
): Promise<{ check: HealthCheck } & Pick<Diagnosis, "findings" | "verifying">> {
  const { dataDir } = context;
  try {
    const owner = findOwner(dataDir);
    const verifying = owner.held ? startProgressOf(dataDir, owner.pid) : null;
    if (verifying !== null)
      return {
        check: warn(STORE, "not known yet", "let the daemon finish starting"),
        findings: [],
        verifying,
      };
    if (owner.held) return { check: ownedCheck(owner.pid, owner.action), findings: [] };
    const { healthy, findings, how } = await inspectEither(context);
    if (healthy) return { check: ok(STORE, `healthy (${how})`), findings: [] };
    const damage = damageOf(dataDir, findings, false);
    return {
      check: fail(STORE, `DEGRADED: ${damage.error.message}`, damage.error.nextStep),
      findings: damage.findings,
    };
  } catch (error) {
    return { check: failureOf(STORE, error), findings: [] };
  }
}

function ownedCheck(pid: number | null, action: string | null): HealthCheck {
  const isTool = action !== null && action !== "daemon_start";
  return fail(
    STORE,
    `owned by another warden process (pid ${pid ?? "unknown"}), and no daemon answers`,
    isTool
      ? `let that ${action.replace("_", " ")} finish; do not delete the lock file`
      : "give a starting daemon time, or replace it with `warden daemon restart`; do not delete the lock file",
  );
}

function failureOf(name: string, thrown: unknown): HealthCheck {
  const { message, nextStep } = toWardenError(thrown);
  return fail(name, message, nextStep);
}
