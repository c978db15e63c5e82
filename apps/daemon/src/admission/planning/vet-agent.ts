import { badInput } from "@warden/base";
import { findHarness, type OpenAccess, withScratchHome } from "@warden/harnesses";
import { COMMAND_HARNESS, type Environment } from "@warden/protocol";
import type { Prices } from "@warden/settings";
import { sandboxAccess } from "../../secrets/harness-account.ts";
import type { Environments } from "../../secrets/saved-environments.ts";
import type { Agent } from "./agents.ts";
import type { Work } from "./plan-work.ts";
import { requireCounted } from "./require-counted.ts";

interface Candidate extends Environments {
  agent: Agent;
  work: Work;
  /** Whether a daily budget is over it. */
  isBudgeted: boolean;
  /** Whether it runs on another machine. */
  isRemote: boolean;
  binary: string | null;
  cwd: string;
}

/** Resolves to warnings. */
export type Vet = (candidate: Candidate) => Promise<string[]>;

/**
 * Refuses a limit that the harness cannot enforce, and warns if it has no permission prompts or its credential cannot
 * stay on the host. Make one for each request.
 */
export function createVet(prices: Prices): Vet {
  // Looking up a price may start the harness, so the answer is kept for the other runs of a batch.
  const unpriced = new Map<string, string | null>();

  return async ({
    agent,
    work: { model, max_usd, permissions },
    isBudgeted,
    isRemote,
    binary,
    cwd,
    env,
    given,
  }) => {
    const harness = findHarness(agent.harness);
    if (!harness || binary === null) return [];
    const access = given ? await sandboxAccess(harness.name, { env, given }, { model }) : null;
    if (max_usd !== null || isBudgeted) {
      const limit = max_usd === null ? "the daily budget" : `a cap of $${max_usd}`;
      await requireCounted(harness, { name: agent.name, env, model, cwd, access }, limit, isBudgeted);
      const key = JSON.stringify([agent.name, binary, model, given]);
      const ask = (env: Environment): Promise<string | null> =>
        harness.findUnpriced({ model, prices, binary, env });
      if (!unpriced.has(key)) unpriced.set(key, await (access ? asInSandbox(access, env, ask) : ask(env)));
      const name = unpriced.get(key);
      if (name) {
        throw badInput(
          `the model "${name}" has no known price, so ${limit} cannot be enforced`,
          `add its price to config.yaml (\`prices: { ${JSON.stringify(name)}: { input: 3, output: 15 } }\`, in dollars for a million tokens) and restart the daemon, or choose another --model`,
        );
      }
    }
    const warnings = access ? warningsOfAccess(access, isRemote) : [];
    if (harness.capabilities.questions || permissions === "all") return warnings;
    return [
      ...warnings,
      `${harness.name === COMMAND_HARNESS ? agent.name : harness.name} has no permission prompts, so it runs every command unasked; --permissions all accepts that`,
    ];
  };
}

/**
 * Asks a harness on the host with the account that a sandbox would give it, so that it answers as it will there. The
 * other given variables stay out: one such as NODE_OPTIONS must never act on the host.
 */
function asInSandbox<Answer>(
  { home, env }: OpenAccess,
  caller: Environment,
  ask: (env: Environment) => Promise<Answer>,
): Promise<Answer> {
  return withScratchHome(home, (HOME) => ask({ ...env, PATH: caller.PATH ?? "", HOME }));
}

function warningsOfAccess({ exposed, routes }: OpenAccess, isRemote: boolean): string[] {
  if (exposed !== null)
    return [
      `the gateway cannot stand in for ${exposed}, so that credential is inside the sandbox, where the agent can read it`,
    ];
  const canExpire = routes.some(
    ({ isOwn, keys }) => isOwn && keys.some(({ source }) => source.kind !== "fixed"),
  );
  return isRemote && canExpire
    ? [
        "a pod cannot renew a login or run a key's command, so it can use either only until the token that it starts with expires, which may be in two hours or less; an API key has no such limit",
      ]
    : [];
}
