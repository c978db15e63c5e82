import { filesIn, read, startFleet, withAgents, writeFiles } from "@warden/test-kit";
import { expect, test } from "vitest";
import { commitFile } from "../delivery/support.ts";
import { DONE, shell } from "../harnesses/support.ts";

test("a run that closed before its project became public shows no key in its output or diff", async () => {
  const env = {
    PRINTED_TOKEN: "dummy-printed-93c1",
    OLD_TOKEN: "dummy-old-55e0",
    UNUSED_TOKEN: "dummy-unused-71aa",
  };
  const fleet = await startFleet();
  const repo = fleet.repo();
  commitFile(fleet, repo, "settings.txt", env.OLD_TOKEN);
  await fleet.ok(["project", "add", "app", repo]);
  const command = ["sh", "-c", 'echo "$PRINTED_TOKEN"; rm settings.txt'];
  const { id } = await fleet.json(["run", "--project", "app", "--wait", "--", ...command], 0, { env });
  await fleet.stop();
  fleet.configure({ web: { public_projects: ["app"] } });
  await fleet.start();

  const visit = async (route: string): Promise<string> =>
    (await fetch(`${fleet.daemon.url}/api/v1/runs/${id}/${route}`)).text();
  expect(await visit("logs")).toBe(`${"*".repeat(env.PRINTED_TOKEN.length)}\n`);
  expect(await visit("diff")).toContain("\n-[redacted]\n");
  expect(filesIn(fleet.data).filter((file) => read(file).includes(env.UNUSED_TOKEN))).toEqual([]);
});

async function expectRedacted(fleet, id: string, secret: string, shown: string): Promise<void> {
  expect(JSON.stringify(await fleet.events(id))).toContain(shown);
  expect(filesIn(fleet.inData("runs", id)).filter((file) => read(file).includes(secret))).toEqual([]);
}

test("a login that is renewed during a run is redacted from then on", async () => {
  const renewed = "dummy-renewed-7Q7Q";
  const renew = shell("cp ~/renewed.json ~/.claude/.credentials.json; cat ~/.claude/.credentials.json");
  const { fleet, repo } = await withAgents({
    scripts: { renew: [renew, { text: `It is ${renewed}.`, deltaLength: 5 }] },
  });
  writeFiles(fleet.home, {
    ".claude/.credentials.json": { claudeAiOauth: { accessToken: "dummy-first-token" } },
    "renewed.json": { claudeAiOauth: { accessToken: renewed } },
  });
  const run = await fleet.json(["run", "--repo", repo, "--permissions", "all", "--wait", "SCRIPT:renew"]);
  expect(run.summary).toBe("It is [redacted].");
  await expectRedacted(fleet, run.id, renewed, "accessToken");
});

test("the key in Claude Code's state file is a secret, however large that file has grown", async () => {
  const key = "dummy-primary-7Q7Q";
  const peek = shell(`grep -o 'primaryApiKey[^,}]*' ~/.claude.json`);
  const { fleet, repo } = await withAgents({ scripts: { peek: [peek, DONE] } });
  writeFiles(fleet.home, { ".claude.json": { primaryApiKey: key, history: "x ".repeat(200_000) } });
  const { id } = await fleet.json(["run", "--repo", repo, "--permissions", "all", "--wait", "SCRIPT:peek"]);
  await expectRedacted(fleet, id, key, "[redacted]");
});
