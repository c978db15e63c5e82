import fs from "node:fs";
import path from "node:path";
import { filesIn, read, startFleet, writeScript } from "@warden/test-kit";
import { expect, test } from "vitest";

test("a run that is given a project's repository belongs to it, however it is named", async () => {
  const fleet = await startFleet();
  const repo = fleet.repo("my app");
  fs.mkdirSync(path.join(repo, "src"));
  fs.symlinkSync(repo, fleet.file("link"));
  fleet.git(repo, "worktree", "add", "-b", "side", fleet.file("side"));
  const added = await fleet.json(["project", "add", "app", "link/src", "--max-usd", "2"]);
  expect(added).toMatchObject({ name: "app", repo, max_usd: 2, pr: false });

  const command = ["true"];
  const spellings = [repo, "link", "my app/src", "side"].map((given) => ({ command, repo: given }));
  const runs = await fleet.batch([
    ...spellings,
    { command, project: "app" },
    { command, repo: fleet.repo() },
  ]);
  expect(runs.map(({ project }) => project)).toEqual(["app", "app", "app", "app", "app", null]);
  expect(runs[4]).toMatchObject({ max_usd: null, git: { repo } });
  await fleet.ok(["wait", "--all"]);
  expect((await fleet.json(["ls", "--project", "app"])).total).toBe(5);

  await fleet.crash();
  await fleet.start();
  expect(await fleet.json(["project", "set", "app", "--unset", "max-usd", "--base", "side"])).toEqual({
    ...added,
    max_usd: null,
    base: "side",
  });
  const inPlace = await fleet.closed(await fleet.sh("true", { cwd: fleet.file("link", "src") }));
  const again = await fleet.closed((await fleet.json(["retry", inPlace.id])).id);
  for (const run of [inPlace, again])
    expect(run).toMatchObject({ state: "succeeded", project: "app", git: null });
  await fleet.ok(["project", "rm", "app"]);
  expect((await fleet.json(["project", "ls"])).projects).toEqual([]);
  expect((await fleet.json(["project", "add", "app", repo])).base).toBeNull();
});

test("an agent inherits from its project, and a project at its limit holds up no other", async () => {
  const careful = { max_usd: 3, permissions: "all", allow: ["Read"] };
  const fleet = await startFleet({ config: { max_concurrent: 2, agents: { careful } } });
  writeScript(fleet.file("bin", "claude"), "exit 1");
  const repo = fleet.repo();
  const settings = { agent: "careful", max_usd: 2, permissions: "edits", allow: ["Grep"], max_concurrent: 1 };
  await fleet.api("/api/v1/projects", { body: { name: "app", repo, ...settings } });

  const [first, second] = await fleet.batch(Array(2).fill({ project: "app", command: ["sleep", "100"] }));
  await fleet.running(first.id);
  expect((await fleet.closed(await fleet.sh("true"))).state).toBe("succeeded");
  expect(await fleet.show(second.id)).toMatchObject({ state: "queued", waiting_for: "slot" });
  expect((await fleet.expect(2, ["project", "rm", "app"])).stderr).toContain("has 2 open runs");

  expect(await fleet.json(["run", "tidy up"], 0, { cwd: repo })).toMatchObject({
    ...{ project: "app", agent: "careful", max_usd: 2, permissions: "edits", allow: ["Read", "Grep"] },
  });
  expect((await fleet.show(await fleet.post({ repo, prompt: "tidy up", max_usd: 1 }))).max_usd).toBe(1);
  await fleet.api("/api/v1/projects/app", { method: "PATCH", body: { max_concurrent: null } });
  await fleet.running(second.id);

  await fleet.api("/api/v1/projects", { body: { name: "twin", repo } });
  const refused = await fleet.expect(2, ["run", "--repo", repo, "--", "true"]);
  expect(refused.stderr).toContain('the projects "app" and "twin" share this repository');
});

test("reconciling assigns earlier runs once, and a URL's credential stays in one private file", async () => {
  const fleet = await startFleet();
  const [own, shared] = [fleet.repo("own"), fleet.repo("shared")];
  const ids = [await fleet.sh("true", { repo: own }), await fleet.sh("true", { cwd: shared })];
  for (const id of ids) await fleet.closed(id);
  for (const [name, repo] of Object.entries({ own, one: shared, two: shared })) {
    await fleet.api("/api/v1/projects", { body: { name, repo } });
  }
  const added = await fleet.json(["project", "add", "far", "https://me:t0ken@forge.invalid/a.git"]);
  expect(added.repo).toBe("https://forge.invalid/a.git");
  const broken = await fleet.expect(2, ["project", "add", "bad", "https://me:t0ken/x@forge.invalid/a.git"]);
  expect(broken.stderr).not.toContain("t0ken");
  await fleet.stop();

  const reconcile = () => fleet.json(["doctor", "--reconcile-membership"]);
  expect(await reconcile()).toEqual({ assigned: [ids[0]], ambiguous: [ids[1]] });
  expect(await reconcile()).toEqual({ assigned: [], ambiguous: [ids[1]] });
  await fleet.start();
  expect((await fleet.get("/api/v1/runs?project=own")).runs.map(({ id }) => id)).toEqual([ids[0]]);
  const holders = filesIn(fleet.data).filter((file) => read(file).includes("t0ken"));
  expect(holders.map(path.dirname)).toEqual([fleet.inData("secrets", "projects")]);
});

test("a base that is nowhere, and files to copy from a URL, are refused when they are set", async () => {
  const fleet = await startFleet();
  const origin = fleet.repo();
  const [url, clone] = [`file://${origin}`, fleet.file("clone")];
  fleet.git(fleet.dir, "clone", origin, clone);
  fleet.git(origin, "branch", "team/unfetched");
  fleet.git(origin, "tag", "v1");
  const cases = [
    [{ repo: origin, base: "nope" }, `"nope" names no commit in ${origin}`],
    [{ repo: clone, base: "unfetched" }, `"unfetched" names no commit in ${clone}`],
    [{ repo: url, base: "nope" }, `"nope" names no commit in ${url}`],
    [{ repo: url, copy: [".env"] }, "--copy takes files from a checkout, and a URL has none"],
    [{ repo: clone, base: "origin/team/unfetched", copy: [".env"] }],
    [{ repo: url, base: "v1" }],
    [{ repo: url, base: fleet.git(origin, "rev-parse", "HEAD") }],
    [{ repo: `${url}-out-of-reach`, base: "any" }],
  ];
  for (const [index, [body, error]] of cases.entries()) {
    const reply = await fleet.api("/api/v1/projects", { body: { name: `p${index}`, ...body } });
    expect((await reply.json()).error).toBe(error);
  }
  expect((await fleet.expect(2, ["project", "set", "p4", "--repo", url])).stderr).toContain("--unset copy");
  expect((await fleet.expect(2, ["project", "set", "p5", "--base", "v2"])).stderr).toContain(
    "names no commit",
  );
  expect((await fleet.get("/api/v1/projects")).projects).toHaveLength(4);
});
