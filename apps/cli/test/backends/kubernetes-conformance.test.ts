import { gate, REPLY_USD, until, withAgents } from "@warden/test-kit";
import { clusterForDaemon, importHarnessImage } from "@warden/test-kit/backends";
import { expect, test } from "vitest";
import { keySuite } from "../runtimes/keys.ts";
import { runtimeSuite } from "../runtimes/suite.ts";
import { helpersFor, PATIENCE_MS, SLOW } from "./kubernetes-support.ts";

async function provide() {
  const cluster = await clusterForDaemon({ sandbox: { image: await importHarnessImage() } });
  async function kill(fleet, id) {
    const pod = await helpersFor(fleet, cluster).podOf(id);
    // The container ends under this command, which may then fail.
    await cluster
      .kubectl(["exec", pod, "--container=work", "--", "sh", "-c", "kill -KILL -1"])
      .catch(() => {});
  }
  return { ...cluster, host: cluster.hostAddress, kill };
}

runtimeSuite("kubernetes", provide, SLOW);
keySuite("kubernetes", provide, SLOW);

test("with the daemon dead, a question waits and a cap holds", SLOW, async () => {
  const { config, host, ...cluster } = await provide();
  const first = gate();
  const step = { text: "Spending.", shell: "sleep 0.3" };
  const scripts = { costly: [{ ...step, heldUntil: first.opened }, step] };
  const { fleet, model, repo } = await withAgents({ config, host, scripts });
  const on = helpersFor(fleet, cluster);
  const capped = await fleet.post({ prompt: "SCRIPT:costly", repo, max_usd: 2 * REPLY_USD });
  const id = await fleet.post({ prompt: "SCRIPT:ask", repo, permissions: "ask" });
  await on.when(id, "asks", ({ activity }) => activity === "needs_input");
  await until(
    "the other has begun",
    () => model.requests.some(({ script }) => script === "costly"),
    PATIENCE_MS,
  );
  await fleet.crash();
  first.open();
  await on.workEnds(capped);
  await fleet.start();
  expect(await on.closed(capped)).toMatchObject({ state: "failed", reason: "budget_exceeded" });
  await on.when(id, "still asks", ({ activity }) => activity === "needs_input");
  await fleet.ok(["approve", id]);
  const run = await on.closed(id);
  expect(run).toMatchObject({ state: "succeeded", cost_usd: 2 * REPLY_USD });
  expect(fleet.git(repo, "show", `${run.git.branch}:asked.txt`)).toBe("yes");
  const types = (await fleet.events(id)).map(({ type }) => type);
  expect(types.filter((type) => type.startsWith("tool_"))).toEqual(["tool_call", "tool_result"]);
});
