import { badInput, countOf, isWardenError } from "@warden/base";
import type { ConfigCheckInput, ConfigReport } from "@warden/protocol";
import type { Context } from "../context.ts";
import { localClient } from "../daemon/lifecycle.ts";
import { serviceOf } from "../service/service.ts";
import { serviceEnvironment } from "../service/service-environment.ts";

/** Without `env`, the variables are the service's if one would start the daemon, and else this shell's. */
type Options = Partial<Pick<ConfigCheckInput, "draft" | "addr" | "env">>;

const DAEMON_PATIENCE_MS = 1000;

/** Checks the config as the next daemon would read it, with the variables that it would have. */
export async function checkConfig(context: Context, options: Options = {}): Promise<ConfigReport> {
  const { draft, addr } = options;
  const isManaged = addr === undefined && serviceOf(context).isInstalled;
  const env = { ...(options.env ?? (isManaged ? managedEnvironment(context) : process.env)) };
  return context.offline.run("checkConfig", { draft, addr, env, daemon: await describeDaemon(context) });
}

/** For a command that is about to stop the daemon: a slip in the config must not cost the one that is running. */
export async function requireValidConfig(context: Context, options: Options): Promise<void> {
  const { file, problems } = await checkConfig(context, options);
  const [first, ...others] = problems;
  if (!first) return;
  const more =
    others.length > 0 ? `; \`warden config check\` lists ${countOf(others.length, "more problem")}` : "";
  throw badInput(
    `a daemon would not start with ${file}: ${first.detail}`,
    `${first.next_step}${more}; nothing was stopped`,
  );
}

function managedEnvironment({ dataDir }: Context): NodeJS.ProcessEnv {
  try {
    return serviceEnvironment(dataDir);
  } catch (error) {
    // That reads the config too, and the check will list this problem with the others.
    if (isWardenError(error) && error.message.includes(dataDir.config)) return process.env;
    throw error;
  }
}

async function describeDaemon(context: Context): Promise<ConfigCheckInput["daemon"]> {
  const client = localClient(context, DAEMON_PATIENCE_MS);
  const [info, listed] = await Promise.all([
    client.call("daemon").catch(() => null),
    client.call("listProjects").catch(() => null),
  ]);
  return info && { url: info.url, projects: listed?.projects.map(({ name }) => name) ?? null };
}
