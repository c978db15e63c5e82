import { REPLY_USD, withAgents } from "@warden/test-kit";
import { clusterForDaemon, importHarnessImage } from "@warden/test-kit/backends";
import { expect, test } from "vitest";
import { helpersFor, SLOW } from "./kubernetes-support.ts";

test("an agent in a pod asks, is answered, and is followed up in the same conversation", SLOW, async () => {
  const cluster = await clusterForDaemon({ sandbox: { image: await importHarnessImage() } });
  const { fleet, model, repo } = await withAgents({ config: cluster.config, host: cluster.hostAddress });
  const on = helpersFor(fleet, cluster);
  const id = await fleet.post({ prompt: "First task SCRIPT:ask", repo, permissions: "ask" });
  await on.when(id, "asks", ({ activity }) => activity === "needs_input");
  await fleet.crash();
  await fleet.start();
  await on.when(id, "still asks", ({ activity }) => activity === "needs_input");
  await fleet.ok(["approve", id]);
  const first = await on.closed(id);
  expect(first).toMatchObject({ state: "succeeded", cost_usd: 2 * REPLY_USD, summary: "Done." });
  expect(fleet.git(repo, "show", `${first.git.branch}:asked.txt`)).toBe("yes");
  const types = (await fleet.events(id)).map(({ type }) => type);
  expect(types.filter((type) => type.startsWith("tool_"))).toEqual(["tool_call", "tool_result"]);

  const second = await on.closed((await fleet.json(["continue", id, "Second task SCRIPT:hello"])).id);
  expect(second).toMatchObject({ state: "succeeded", warnings: [], git: { branch: first.git.branch } });
  expect(model.requests.at(-1).userTexts.join()).toMatch(/First task.*Second task/s);
  await on.nothingIsLeft();
});
