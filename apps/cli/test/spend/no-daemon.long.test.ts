import fs from "node:fs";
import { clearOfMidnight, gate, REPLY_USD, untilGone, withAgents } from "@warden/test-kit";
import { expect, test } from "vitest";
import { steps } from "../harnesses/support.ts";

const BUDGET_REPLIES = 14;

test.for(["fleet", "project"])(
  "local and sandboxed agents together keep to the %s's budget with the daemon dead",
  async (owner) => {
    await clearOfMidnight();
    const max_usd_per_day = BUDGET_REPLIES * REPLY_USD;
    const second = gate();
    const step = { text: "Working.", shell: "sleep 0.3" };
    const held = [step, { ...step, heldUntil: second.opened }, step];
    const config = owner === "fleet" ? { max_usd_per_day } : {};
    const { fleet, model, repo } = await withAgents({ scripts: { held }, config });
    if (owner === "project")
      await fleet.ok(["project", "add", "app", repo, "--max-usd-per-day", `${max_usd_per_day}`]);
    const runs = [];
    for (const runtime of ["local", "bwrap", "local", "bwrap"]) {
      const id = await fleet.post({ repo, runtime, permissions: "all", prompt: "SCRIPT:held" });
      runs.push(await fleet.when(id, "has spent", ({ cost_usd }) => cost_usd > 0));
    }
    const peek = await fleet.closed(
      await fleet.sh(`ls ${fleet.inData("budgets.json")}`, { runtime: "bwrap" }),
    );
    expect([peek.state, fs.existsSync(fleet.inData("budgets.json"))]).toEqual(["failed", true]);

    await fleet.crash();
    second.open();
    for (const { pid } of runs) await untilGone(pid);
    expect(steps(model).length).toBeGreaterThanOrEqual(BUDGET_REPLIES);
    expect(steps(model).length).toBeLessThanOrEqual(BUDGET_REPLIES + 2 * runs.length);

    await fleet.start();
    for (const { id } of runs) {
      expect(await fleet.closed(id)).toMatchObject({
        reason: "budget_exceeded",
        detail: expect.stringMatching(`^the ${owner}.* has spent its daily budget`),
      });
    }
  },
);
