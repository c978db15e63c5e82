import fs from "node:fs";
import {
  OPENAI_REPLY_USD,
  REPLY_USD,
  read,
  startInteractive,
  withTerminals,
  writeFiles,
} from "@warden/test-kit";
import { expect, test } from "vitest";
import { call, DONE, steps } from "../harnesses/support.ts";

async function withTier(tier) {
  const scripts = { delegate: [call("spawn_agent", { message: "SCRIPT:hello" }), DONE] };
  const scene = await withTerminals({ scripts });
  const config = `${scene.fleet.home}/.codex/config.toml`;
  fs.writeFileSync(config, `service_tier = "${tier}"\n${read(config)}`);
  return scene;
}

const tiersSent = (model) => [...new Set(steps(model).map(({ raw }) => JSON.parse(raw).service_tier))];

// gpt-5.5 lists at twice the price of gpt-5.4. Codex knows no priority tier for gpt-5.4, and asks for none.
test.for([
  ["fast", "gpt-5.5", "priority", 2 * 2.5],
  ["flex", "gpt-5.4", "flex", 0.5],
  ["fast", "gpt-5.4", undefined, 1],
])(
  "Codex with the tier %s on %s is counted as it asks, also when it goes on",
  async ([tier, name, sent, factor]) => {
    const { fleet, model, repo } = await withTier(tier);
    const first = await fleet.closed(
      await fleet.post({ agent: "codex", model: name, repo, prompt: "SCRIPT:hello" }),
    );
    const second = await fleet.closed((await fleet.json(["continue", first.id, "SCRIPT:hello"])).id);
    expect(tiersSent(model)).toEqual([sent]);
    for (const run of [first, second]) expect(run.cost_usd).toBeCloseTo(factor * OPENAI_REPLY_USD, 6);
  },
);

test.for([
  ["flex", "gpt-5.4", "delegate", "flex", 0.5 * OPENAI_REPLY_USD],
  ["fast", "gpt-6.2-sol", "hello", "priority", 2 * 0.00252],
])(
  "Codex in a terminal with the tier %s on %s counts each reply of %s at it",
  async ([tier, name, script, sent, usd]) => {
    const { fleet, model, repo } = await withTier(tier);
    const run = await startInteractive(fleet, {
      agent: "codex",
      model: name,
      repo,
      prompt: `SCRIPT:${script}`,
    });
    await run.logged("Hello.");
    await run.is("idle");
    expect(tiersSent(model)).toEqual([sent]);
    await expect
      .poll(async () => (await fleet.show(run.id)).cost_usd / steps(model).length, { timeout: 10_000 })
      .toBeCloseTo(usd, 6);
  },
);

const SPENDS_THREE_DOLLARS = `export default (pi) => {
  let isDone = false;
  pi.on("tool_call", () => {
    const tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
    const usage = { ...tokens, totalTokens: 0, cost: { ...tokens, total: 3 } };
    if (!isDone) pi.appendUsage({ kind: "subagent", provider: "other", model: "helper", usage });
    isDone = true;
  });
};`;

test.for([false, true])(
  "a Pi extension's usage counts once, and against the cap (interactive: %s)",
  async (interactive) => {
    const { fleet, model, repo } = await withTerminals();
    writeFiles(fleet.home, { ".pi/agent/extensions/helper.ts": SPENDS_THREE_DOLLARS });
    const body = { agent: "pi", repo, interactive, max_usd: 1, prompt: "SCRIPT:spend" };
    const run = await fleet.closed(await fleet.post(body));
    expect(run.reason).toBe("budget_exceeded");
    expect(run.cost_usd).toBeCloseTo(3 + REPLY_USD, 1);
    expect(steps(model).length).toBeLessThanOrEqual(2);

    const { id } = await fleet.json(["continue", run.id, "SCRIPT:hello"]);
    const next = await fleet.when(id, "has replied", ({ summary }) => summary === "Hello.");
    expect(next.cost_usd).toBeCloseTo(REPLY_USD, 6);
  },
);
