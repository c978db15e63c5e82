import path from "node:path";
import { filesIn, REPLY_USD, read, startFleet, until, withAgents } from "@warden/test-kit";
import { startGitea, startRelay } from "@warden/test-kit/backends";
import { expect, test } from "vitest";
import { post, ran, stepsOf } from "./support.ts";

test("from a schedule, through Claude Code, to one pull request on Gitea", { timeout: 300_000 }, async () => {
  const more = [{ text: "Adding.", shell: "echo more > c.txt" }, { text: "Added c, @dev." }];
  const [gitea, { fleet, model }] = await Promise.all([startGitea(), withAgents({ scripts: { more } })]);
  const { user, token, api } = gitea;
  await api("user/repos", { name: "app", private: true, auto_init: true, default_branch: "trunk" });
  const pulls = () => api(`repos/${user}/app/pulls?state=all`);
  const relay = await startRelay({ port: gitea.port });
  const url = `http://127.0.0.1:${relay.port}/${user}/app.git`;
  await fleet.ok([
    "project",
    "add",
    "app",
    url.replace("//", `//${user}:${token}@`),
    "--pr",
    "--permissions",
    "all",
  ]);

  // Gitea opens the pull request, and the daemon dies before it hears so.
  relay.onRequest = (chunk, link) => {
    if (!chunk.includes("warden run")) return true;
    relay.onRequest = () => true;
    link.far.write(chunk);
    link.isFrozen = true;
  };
  const everySecond = ["--cron", "* * * * * *"];
  await fleet.ok([
    "schedule",
    "add",
    "often",
    ...everySecond,
    "--project",
    "app",
    "Edit the files SCRIPT:edit",
  ]);
  await until("there is a pull request", async () => (await pulls()).length > 0, 120_000);
  const [{ id, state }] = (await fleet.get("/api/v1/runs")).runs;
  expect(state).toBe("finishing");
  await post(fleet, "schedules/often/pause");
  await fleet.crash();
  await fleet.start();

  const run = await fleet.closed(id);
  const [pull, ...others] = await pulls();
  expect(others).toEqual([]);
  expect(run).toMatchObject({
    state: "succeeded",
    trigger: "schedule",
    git: { repo: url, commits: 1, pr_url: pull.html_url },
  });
  expect(pull).toMatchObject({ base: { ref: "trunk" }, head: { ref: run.git.branch, sha: run.git.head } });
  expect(pull.body).toMatch(
    new RegExp(`Done\\..*Edit the files.*Cost: \\$${(3 * REPLY_USD).toFixed(4)}`, "s"),
  );
  expect(await stepsOf(fleet, id)).toEqual(["saved", "pushed", "pull_request"]);

  await fleet.ok(["archive", "--as-of", new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 10)]);
  const followUp = await fleet.json(["continue", id, "--wait", "Add one more SCRIPT:more"]);
  expect(followUp.git).toMatchObject({ branch: run.git.branch, commits: 2, pr_url: pull.html_url });
  expect(model.requests.at(-1).userTexts.join()).toMatch(/Edit the files.*Add one more/s);
  expect(await pulls()).toMatchObject([
    { body: expect.stringMatching(/Edit the files.*> Added c, @\u200bdev.*Add one more/s) },
  ]);

  // A failed run is pushed and gets no pull request unless someone asks. Here the token is the caller's.
  const direct = `${gitea.url}/${user}/app.git`;
  await fleet.stop();
  fleet.configure({ git: { forges: { [new URL(gitea.url).host]: { kind: "gitea" } } } });
  await fleet.start();
  const caller = (GITEA_TOKEN) => ({ cwd: fleet.dir, umask: 0o22, env: { ...fleet.env, GITEA_TOKEN } });
  const failed = await ran(
    fleet,
    "git remote -v; cat $(git rev-parse --git-common-dir)/config; touch d; false",
    { repo: direct, pr: true, caller: caller(token) },
  );
  expect(failed.git).toMatchObject({ pushed: true, pr_url: null, error: null });
  const refused = await post(fleet, `runs/${failed.id}/deliver`, { pr: true, caller: caller("wrong") }, 500);
  expect(refused.error).toContain("Authentication failed");
  const { stdout } = await fleet.ok(["deliver", failed.id, "--pr"], { env: { GITEA_TOKEN: token } });
  expect((await pulls()).find(({ html_url }) => stdout.includes(html_url)).body).toContain("did not succeed");

  // A token in a run's own URL still serves after the run has closed.
  await fleet.stop();
  fleet.configure({});
  await fleet.start();
  const own = await ran(fleet, "env; touch e", { repo: direct.replace("//", `//${token}@`), push: false });
  expect((await post(fleet, `runs/${own.id}/deliver`, { pr: true })).git.pr_url).toMatch(/pulls\/3$/);

  const holders = [...filesIn(fleet.data), ...filesIn(fleet.home)].filter((file) =>
    read(file).includes(token),
  );
  expect(holders.map((file) => path.relative(fleet.data, path.dirname(file)))).toEqual([
    "secrets/mirrors",
    "secrets/projects",
  ]);
});

test("a branch is pushed to the fork and proposed upstream, as a draft", async () => {
  const [{ url, user, token, api }, fleet] = await Promise.all([startGitea(), startFleet()]);
  await api("orgs", { username: "upstream" });
  await api("orgs/upstream/repos", { name: "app", auto_init: true, default_branch: "main" });
  await api("repos/upstream/app/forks", {});
  const repo = fleet.file("clone");
  fleet.git(fleet.dir, "clone", `${url}/upstream/app.git`, repo);
  fleet.git(repo, "remote", "add", "fork", `${url.replace("//", `//${user}:${token}@`)}/${user}/app.git`);
  fleet.git(repo, "config", "remote.pushDefault", "fork");

  const run = await ran(fleet, "echo work > new.txt", { repo, name: "t1", pr: true, draft: true });
  expect(await api("repos/upstream/app/pulls")).toMatchObject([
    {
      html_url: run.git.pr_url,
      draft: true,
      title: expect.stringContaining("Add new.txt"),
      head: { repo: { owner: { login: user } } },
    },
  ]);
  await fleet.ok(["deliver", "t1", "--title", "Say it better"]);
  expect((await api("repos/upstream/app/pulls/1")).title).toContain("Say it better");
});
