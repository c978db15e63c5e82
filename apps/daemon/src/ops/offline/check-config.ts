import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { type Address, errnoOf, toWardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { findOwner } from "@warden/locking";
import { findProgram } from "@warden/processes";
import type { ConfigCheckInput, ConfigRemark, ConfigReport } from "@warden/protocol";
import { findBlankKeys, reviewConfig, type Settings } from "@warden/settings";
import { assertEmbedded, assertNotEmbedded } from "@warden/store";
import { loadAgents } from "../../admission/planning/agents.ts";
import { configWarnings } from "../health/config-check.ts";
import { cannotListen } from "../listen-error.ts";
import type { ToolContext } from "./tool-context.ts";

/** Finds all in the config that would keep a daemon from starting, and what looks like a slip. It changes nothing. */
export async function checkConfig({ dataDir }: ToolContext, input: ConfigCheckInput): Promise<ConfigReport> {
  const { draft, addr, env, daemon } = input;
  const file = draft ?? dataDir.config;
  const { problems, settings, refusedKeys } = reviewConfig(file, { addr }, env);
  loadAgents(settings.agents, (problem) => {
    // A key that was left out for its own problem is not reported again as missing.
    if (!refusedKeys.some((key) => problem.message.includes(`"${key}"`))) problems.push(problem);
  });
  // A draft may be meant for another machine.
  if (draft === undefined && problems.length === 0) {
    const tries = [tryStore(dataDir, settings), tryAddress(dataDir, settings.addr, daemon?.url)];
    for (const tried of await Promise.allSettled(tries))
      if (tried.status === "rejected") problems.push(toWardenError(tried.reason));
  }

  const doubts = { blankKeys: blankKeysOf(file), publicProjects: settings.web.public_projects };
  return {
    file,
    exists: fs.existsSync(file),
    valid: problems.length === 0,
    problems: problems.map(({ message, nextStep }) => ({
      detail: withoutFileName(message, file),
      next_step: nextStep,
    })),
    warnings: [...configWarnings(doubts, daemon?.projects ?? null), ...findMissing(settings, env)],
    unchecked: !daemon?.projects && doubts.publicProjects.length > 0 ? ["web.public_projects"] : [],
  };
}

async function tryStore(dataDir: DataDir, { store_url }: Settings): Promise<void> {
  if (store_url === undefined) assertEmbedded(dataDir);
  else assertNotEmbedded(dataDir);
}

async function tryAddress(dataDir: DataDir, address: Address, daemonUrl: string | undefined): Promise<void> {
  const server = net.createServer();
  try {
    await once(server.listen(address), "listening");
    server.close();
  } catch (error) {
    // A restart frees the daemon's own port. One that does not answer may be on any.
    const mayBeOwn = daemonUrl
      ? Number(new URL(daemonUrl).port || 80) === address.port
      : findOwner(dataDir).held;
    if (errnoOf(error) !== "EADDRINUSE" || !mayBeOwn) throw cannotListen(address, error);
  }
}

function blankKeysOf(file: string): string[] {
  try {
    return findBlankKeys(file);
  } catch {
    // That the file cannot be read is among the problems.
    return [];
  }
}

function findMissing({ tmux, notify, agents, sandbox }: Settings, env: NodeJS.ProcessEnv): ConfigRemark[] {
  const programs = [
    { key: "tmux.binary", program: tmux.binary, searchPath: env.PATH },
    { key: "notify.command", program: notify.command?.[0], searchPath: env.PATH },
    ...Object.entries(agents).map(([name, agent]) => ({
      key: `agents.${name}.${agent.binary ? "binary" : "command"}`,
      program: agent.binary ?? agent.command?.[0],
      searchPath: agent.env.PATH ?? env.PATH,
    })),
  ];
  const missingPrograms = programs.flatMap(({ key, program, searchPath }) => {
    const search = program === undefined ? null : findProgram(program, searchPath, "/");
    if (!search || search.found) return [];
    const detail = `"${key}" names "${program}", which ${search.problem}`;
    return { detail, next_step: "install that program, or give its full path" };
  });
  const missingFolders = sandbox.read_only
    .filter((folder) => !fs.existsSync(folder))
    .map((folder) => ({
      detail: `"sandbox.read_only" names ${folder}, which does not exist`,
      next_step: "make it or take it out, since no sandbox starts until then",
    }));
  return [...missingPrograms, ...missingFolders];
}

// The report names the file once.
function withoutFileName(message: string, file: string): string {
  const prefix = [`${file}: `, "config.yaml: "].find((each) => message.startsWith(each));
  return message.slice(prefix?.length);
}
