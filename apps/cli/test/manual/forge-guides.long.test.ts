import { until, withAgents, writeScript } from "@warden/test-kit";
import { startGitea } from "@warden/test-kit/backends";
import { expect, test } from "vitest";
import { standInForSystemd } from "../commands/stand-in-for-systemd.ts";
import { write } from "../work/support.ts";
import { fileIn, readerOf } from "./reader.ts";
import { commitNpmProject, does, scriptsByPrompt } from "./setting.ts";

const SLOW = { timeout: 400_000 };

/** A Gitea that has an npm project as `dev/app`, and a clone of it. */
async function withClone(scripts, config = {}) {
  const [gitea, { fleet, repo }] = await Promise.all([startGitea(), withAgents({ scripts, config })]);
  const url = `${gitea.url}/dev/app.git`;
  await gitea.api("user/repos", { name: "app", default_branch: "main" });
  commitNpmProject(fleet, repo);
  fleet.git(repo, "push", url.replace("//", `//dev:${gitea.token}@`), "main");
  fleet.git(repo, "remote", "add", "origin", url);
  fleet.git(repo, "fetch");
  const forge = (route, body?) => gitea.api(`repos/dev/app${route}`, body);
  await until("Gitea has seen the push", async () => !(await forge("")).empty);
  return { fleet, repo, url, forge, token: gitea.token };
}

test("from an issue to a pull request", SLOW, async () => {
  const scripts = scriptsByPrompt({
    "The login is broken": does("echo mended > login.txt"),
    "Name this better": does("echo renamed >> login.txt"),
    "The search is slow": does("echo quick > search.txt"),
  });
  const { fleet, repo, forge, token } = await withClone(scripts, { git: { poll_interval: "500ms" } });
  for (let number = 1; number <= 7; number++)
    await forge("/issues", { title: `Bug ${number}`, body: "The login is broken" });
  const fillIn = { YOUR_TOKEN: token };
  const reader = readerOf("docs/guides/issue-to-pull-request.md", fleet, { cwd: repo, fillIn });
  const answered = (number, count) =>
    until(
      `#${number} has its reply`,
      async () => (await forge(`/issues/${number}/comments`)).length >= count,
      120_000,
    );

  expect(await reader.through("warden show")).toContain("/pulls/8");
  await answered(7, 1);
  await forge("/issues/8/comments", { body: "Name this better" });
  await answered(8, 2);
  expect(await reader.through("warden changes")).toContain("#8");
  await reader.through("warden watch");
  await until("the issue is closed", async () => (await forge("/issues/7")).state === "closed", 120_000);
  expect(atob((await forge("/contents/login.txt")).content)).toBe("mended\nrenamed\n");

  const label = await forge("/labels", { name: "warden", color: "#00aabb" });
  await reader.through("warden project set app --issues");
  await forge("/issues", { title: "Bug 9", body: "The search is slow", labels: [label.id] });
  await answered(9, 1);
  expect((await forge("/pulls/10")).body).toContain("#9");
  await reader.toTheEnd();
});

test("a team server", SLOW, async () => {
  const page = "docs/guides/team-server.md";
  const scripts = scriptsByPrompt({ "Fix the typo": does("pwd > typo.txt") });
  const { fleet, url, forge, token } = await withClone(scripts);
  await fleet.stop();
  write(fleet.data, {
    "config.yaml": `${fileIn(page, "config.yaml")}addr: 127.0.0.1:0\ntmux: { timeout: 30s }\n`,
  });
  standInForSystemd(fleet);
  writeScript(fleet.file("bin/loginctl"), "true");
  const fillIn = { YOUR_KEY: "dummy", YOUR_TOKEN: token, "https://git.example.com/team/app.git": url };
  const reader = readerOf(page, fleet, { fillIn });

  const [alices] = /^\S{30,}$/m.exec(await reader.through("warden token add alice"));
  await reader.through("warden token add wallboard");
  fleet.daemon = await fleet.json(["daemon", "status"]);

  // The laptop has neither the model's key nor the server's data directory.
  reader.openShell(fleet.home);
  await reader.type("export WARDEN_DATA_DIR=~/laptop; unset ANTHROPIC_API_KEY");
  Object.assign(fillIn, { "https://warden.example.com": fleet.daemon.url, ALICES_TOKEN: alices });
  expect(await reader.through("warden diff")).toContain("+/workspace");
  expect(await reader.through("warden web")).toContain("https://warden.example.com/");
  expect([(await fleet.show("typo")).actor, (await forge("/pulls/1")).state]).toEqual([
    "token:alice",
    "open",
  ]);

  reader.openShell(fleet.dir);
  await reader.toTheEnd();
  fleet.daemon = await fleet.json(["daemon", "status"]);
  await fleet.expect(4, ["ls"], { env: { WARDEN_URL: fleet.daemon.url, WARDEN_TOKEN: alices } });
});
