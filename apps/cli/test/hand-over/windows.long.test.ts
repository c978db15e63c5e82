import { startInteractive, withTerminals } from "@warden/test-kit";
import { expect, test } from "vitest";
import { SUBSCRIPTION, secondsFromNow } from "./support.ts";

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
  const { fleet, repo } = await withTerminals({
    scripts: { used: [{ text: "Hello.", headers: subscriptionHeaders(soon, late) }] },
  });
  const body = { agent, repo, env: agent === "claude" ? SUBSCRIPTION : {}, prompt: "SCRIPT:used" };
  await (interactive ? startInteractive(fleet, body) : fleet.closed(await fleet.post(body)));

  const read_at = expect.any(String);
  await expect
    .poll(async () => (await fleet.get("/api/v1/spend")).windows, { timeout: 40_000 })
    .toEqual([
      { agent, window: "5h", used_percent: 42, resets_at: new Date(soon * 1000).toISOString(), read_at },
      { agent, window: "7d", used_percent: 7, resets_at: new Date(late * 1000).toISOString(), read_at },
    ]);
  await fleet.ok(["daemon", "restart"]);
  expect((await fleet.ok(["spend"])).stdout).toMatch(
    /: 42% of 5h \(resets in 1h\d+m\), 7% of 7d \(resets in 3d.*\); read /,
  );
  expect((await fleet.json(["spend", "--agent", "pi"])).windows).toEqual([]);
});
