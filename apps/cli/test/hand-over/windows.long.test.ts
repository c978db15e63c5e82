import { inTerminal, startInteractive, withTerminals } from "@warden/test-kit";
import { expect, test } from "vitest";
import { SUBSCRIPTION, secondsFromNow, untilLimited, usageLimit } from "./support.ts";

function subscriptionHeaders(soon: number, late: number): Record<string, string> {
  return {
    "anthropic-ratelimit-unified-status": "allowed",
    "anthropic-ratelimit-unified-reset": `${soon}`,
    "anthropic-ratelimit-unified-representative-claim": "five_hour",
    "anthropic-ratelimit-unified-5h-utilization": "0.42",
    "anthropic-ratelimit-unified-5h-reset": `${soon}`,
    "anthropic-ratelimit-unified-7d-utilization": "0.07",
    "anthropic-ratelimit-unified-7d-reset": `${late}`,
    "x-codex-primary-used-percent": "42",
    "x-codex-primary-window-minutes": "300",
    "x-codex-primary-reset-at": `${soon}`,
    "x-codex-secondary-used-percent": "7",
    "x-codex-secondary-window-minutes": "10080",
    "x-codex-secondary-reset-at": `${late}`,
  };
}

test.each([
  ["claude", false],
  ["codex", false],
  ["claude", true],
  ["codex", true],
])("spend shows how much of its windows %s has used (in a terminal: %s)", async (agent, interactive) => {
  const [soon, late] = [secondsFromNow(5400), secondsFromNow(300_000)];
  const reply = { text: "Hello.", headers: subscriptionHeaders(soon, late) };
  const { fleet, repo } = await withTerminals({ scripts: { used: [reply] }, aside: () => reply });
  const body = { agent, repo, env: agent === "claude" ? SUBSCRIPTION : {}, prompt: "SCRIPT:used" };
  await (interactive ? startInteractive(fleet, body) : fleet.closed(await fleet.post(body)));

  const read_at = expect.any(String);
  await expect
    .poll(async () => (await fleet.get("/api/v1/spend")).windows, { timeout: 40_000 })
    .toEqual([
      { agent, window: "5h", used_percent: 42, resets_at: new Date(soon * 1000).toISOString(), read_at },
      { agent, window: "7d", used_percent: 7, resets_at: new Date(late * 1000).toISOString(), read_at },
    ]);
  await fleet.stop();
  await fleet.start();
  expect((await fleet.ok(["spend"])).stdout).toMatch(
    /: 42% of 5h \(resets in 1h\d+m\), 7% of 7d \(resets in 3d.*\); read /,
  );
  expect((await fleet.json(["spend", "--agent", "pi"])).windows).toEqual([]);
});

test("the dashboard shows the windows, and what a queued run waits for", async () => {
  const used = [
    { text: "Hello.", headers: subscriptionHeaders(secondsFromNow(5400), secondsFromNow(300_000)) },
  ];
  const { fleet, repo } = await withTerminals({
    scripts: { used, limit: [usageLimit(secondsFromNow(5400))] },
  });
  await fleet.closed(await fleet.post({ agent: "claude", repo, env: SUBSCRIPTION, prompt: "SCRIPT:used" }));
  await untilLimited(fleet, { agent: "codex", repo, prompt: "SCRIPT:limit" });
  await fleet.post({ agent: "codex", repo, prompt: "Tidy up" });
  const { shows } = inTerminal(fleet, ["tui"], { env: { CI: "true" } });
  await shows(/codex: at its usage limit.*claude: 42% of 5h \(resets in 1h\d+m\).*read/s);
  expect(await shows(/queued \(usage_limit\)/)).toMatch(/goes on in 1h\d+m/);
});
