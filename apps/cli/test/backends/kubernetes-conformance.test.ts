import { REPLY_USD, withAgents } from "@warden/test-kit";
import { clusterForDaemon, importHarnessImage } from "@warden/test-kit/backends";
import { expect, test } from "vitest";
import { runtimeSuite } from "../runtimes/suite.ts";
import { helpersFor, SLOW } from "./kubernetes-support.ts";

async function provide() {
  const cluster = await clusterForDaemon({ sandbox: { image: await importHarnessImage() } });
  return { ...cluster, host: cluster.hostAddress };
}

runtimeSuite("kubernetes", provide, SLOW);

test("an agent's question outlasts the daemon, and its answer reaches the pod", SLOW, async () => {
  const { config, host, ...cluster } = await provide();
  const { fleet, repo } = await withAgents({ config, host });
  const on = helpersFor(fleet, cluster);
  const id = await fleet.post({ prompt: "SCRIPT:ask", repo, permissions: "ask" });
  await on.when(id, "asks", ({ activity }) => activity === "needs_input");
  await fleet.crash();
  await fleet.start();
  await on.when(id, "still asks", ({ activity }) => activity === "needs_input");
  await fleet.ok(["approve", id]);
  const run = await on.closed(id);
  expect(run).toMatchObject({ state: "succeeded", cost_usd: 2 * REPLY_USD });
  expect(fleet.git(repo, "show", `${run.git.branch}:asked.txt`)).toBe("yes");
  const types = (await fleet.events(id)).map(({ type }) => type);
  expect(types.filter((type) => type.startsWith("tool_"))).toEqual(["tool_call", "tool_result"]);
});
