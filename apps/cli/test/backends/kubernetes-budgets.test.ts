import { clearOfMidnight, gate, REPLY_USD, untilGone, withAgents } from "@warden/test-kit";
import { clusterForDaemon, importHarnessImage } from "@warden/test-kit/backends";
import { expect, test } from "vitest";
import { steps } from "../harnesses/support.ts";
import { helpersFor, SLOW } from "./kubernetes-support.ts";

const BUDGET_REPLIES = 16;

test(
  "with the daemon dead, a pod keeps to its share of the budget and a local agent to the rest",
  SLOW,
  async () => {
    await clearOfMidnight();
    const sandbox = { image: await importHarnessImage() };
    const { config, ...cluster } = await clusterForDaemon({
      sandbox,
      max_usd_per_day: BUDGET_REPLIES * REPLY_USD,
    });
    const second = gate();
    const step = { text: "Working.", shell: "sleep 0.3" };
    const scripts = { held: [step, { ...step, heldUntil: second.opened }, step] };
    const { fleet, model, repo } = await withAgents({ config, host: cluster.hostAddress, scripts });
    const on = helpersFor(fleet, cluster);
    async function start(runtime) {
      const id = await fleet.post({ repo, runtime, permissions: "all", prompt: "SCRIPT:held" });
      return on.when(id, "has spent", ({ cost_usd }) => cost_usd > 0);
    }
    // The pod starts with the whole budget, and must give half of it up.
    const pod = await start("kubernetes");
    const local = await start("local");
    await fleet.crash();
    second.open();
    await untilGone(local.pid);
    await on.workEnds(pod.id);
    expect(steps(model).length).toBeLessThanOrEqual(BUDGET_REPLIES + 2 * 2);

    await fleet.start();
    for (const { id } of [pod, local]) {
      const { reason, cost_usd } = await on.closed(id);
      expect(reason).toBe("budget_exceeded");
      expect(cost_usd).toBeGreaterThan((BUDGET_REPLIES / 2 - 2) * REPLY_USD);
    }
  },
);
