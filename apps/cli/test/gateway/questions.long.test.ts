import fs from "node:fs";
import { until } from "@warden/test-kit";
import { expect, test } from "vitest";
import { asks, call, DONE, shell } from "../harnesses/support.ts";
import { startSite } from "../runtimes/allowlist.ts";
import { onBranch, withSandboxes } from "./support.ts";

const UNTIL_GO = shell("until [ -e go ]; do sleep 0.1; done");

/** The agent takes `steps` and, once they have led to a question, ends its turn. */
async function endTurnWhileAsking(...steps: object[]) {
  const { fleet, repo } = await withSandboxes({ scripts: { work: [...steps, UNTIL_GO, DONE] } });
  const body = { repo, runtime: "bwrap", permissions: "ask", allow: ["Bash"], prompt: "SCRIPT:work" };
  const id = await fleet.post(body);
  const { git } = await fleet.when(id, "asks", ({ question }) => question?.tool === "network");
  fs.writeFileSync(`${git.workspace}/go`, "");
  return { fleet, repo, id };
}

test("a process that a finished agent has left behind does not hold the run with its question", async () => {
  const { address } = await startSite();
  const { fleet, id } = await endTurnWhileAsking(shell(`nohup curl -s ${address} >/dev/null 2>&1 &`));
  const run = await fleet.closed(id);
  expect(run).toMatchObject({ state: "succeeded", question: null });
  expect(run.denials).toEqual([{ tool: "network", text: expect.stringContaining(address) }]);
});

test("a background command that is approved after the turn has its usual time to finish", async () => {
  const { address } = await startSite();
  const command = `curl -s ${address} > got.txt`;
  const { fleet, repo, id } = await endTurnWhileAsking(call("Bash", { command, run_in_background: true }));
  await until("it waits", async () => (await fleet.logs(id)).includes("for 1 background command"));
  await fleet.ok(["approve", id]);
  expect(onBranch(fleet, repo, await fleet.closed(id), "got.txt")).toBe("reached");
});

test("a host that is always allowed is not asked about at another port", async () => {
  const sites = [await startSite(), await startSite()];
  const fetches = sites.map(({ address }) => shell(`curl -s ${address} >> got.txt`));
  const { fleet, repo } = await withSandboxes({ scripts: { work: [...fetches, DONE] } });
  const id = await fleet.post({
    repo,
    runtime: "bwrap",
    permissions: "ask",
    allow: ["Bash"],
    prompt: "SCRIPT:work",
  });
  expect((await asks(fleet, id)).rule).toBe(`network(${sites[0].address})`);
  await fleet.ok(["approve", id, "--always", "127.0.0.2"]);
  const run = await fleet.closed(id);
  expect(run).toMatchObject({ always_allowed: ["network(127.0.0.2)"], denials: [] });
  expect(onBranch(fleet, repo, run, "got.txt")).toBe("reachedreached");
});
