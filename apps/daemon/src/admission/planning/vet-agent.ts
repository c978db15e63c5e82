import { badInput } from "@warden/base";
import { findHarness } from "@warden/harnesses";
import type { Prices } from "@warden/settings";
import type { Environments } from "../../secrets/saved-environments.ts";
import type { Agent } from "./agents.ts";
import { asInSandbox } from "./ask-harness.ts";
import type { Work } from "./plan-work.ts";

interface Candidate extends Environments {
  agent: Agent;
  work: Work;
  /** Whether a daily budget is over it. */
  isBudgeted: boolean;
  binary: string | null;
}

/** Resolves to warnings. */
export type Vet = (candidate: Candidate) => Promise<string[]>;

/** Refuses what the harness cannot hold to, and warns of what it will not do. One serves one request. */
export function createVet(prices: Prices): Vet {
  // To find out may take a start of the harness, which a batch must not pay for each of its runs.
  const unpriced = new Map<string, string | null>();

  return async ({ agent, work: { model, max_usd, permissions }, isBudgeted, binary, env, given }) => {
    const harness = findHarness(agent.harness);
    if (!harness || binary === null) return [];
    if (max_usd !== null || isBudgeted) {
      const key = JSON.stringify([agent.name, binary, model, given]);
      const ask = (env: Environments["env"]): Promise<string | null> =>
        harness.findUnpriced({ model, prices, binary, env });
      if (!unpriced.has(key))
        unpriced.set(key, await (given ? asInSandbox(harness.account, env, given, ask) : ask(env)));
      const name = unpriced.get(key);
      if (name) {
        const limit = max_usd === null ? "the daily budget" : `a cap of $${max_usd}`;
        throw badInput(
          `the model "${name}" has no known price, so ${limit} cannot be enforced`,
          `add its price to config.yaml (\`prices: { ${JSON.stringify(name)}: { input: 3, output: 15 } }\`, in dollars for a million tokens) and restart the daemon, or choose another --model`,
        );
      }
    }
    if (harness.capabilities.questions || permissions === "all") return [];
    return [
      `${harness.name} has no permission prompts, so it runs every command unasked; --permissions all accepts that`,
    ];
  };
}
