import path from "node:path";
import { remoteAt } from "@warden/git";
import { scratchDir, writeScript } from "@warden/test-kit";
import { expect, test } from "vitest";
import { apiOf } from "../src/github.ts";
import { connectForge, forgeCredential, requireForge } from "../src/index.ts";
import { locateSite } from "../src/site.ts";

const HOST = "github.example.invalid";
const HINTS = { kind: "github", hosts: {}, project: "/a/checkout" };

test("an Enterprise Server is not sent the token of github.com, nor the other way round", async () => {
  const PATH = scratchDir();
  writeScript(path.join(PATH, "gh"), 'echo "$GH_TOKEN$GITHUB_TOKEN"');
  const cloud = { PATH, GH_TOKEN: "general", GITHUB_TOKEN: "general" };
  await expect(connectForge(remoteAt(`git@${HOST}:octo/app.git`), HINTS, [cloud])).rejects.toMatchObject({
    message: `there is no token for https://${HOST}`,
    nextStep: expect.stringContaining("GH_ENTERPRISE_TOKEN"),
  });
  const tokenFor = async (host, env, hints = HINTS) =>
    (await forgeCredential(`${host}/octo/app.git`, hints, [env], true))?.password ?? null;
  const nothingSaid = { kind: null, hosts: {}, project: null };
  for (const host of ["https://github.com", "https://corp.ghe.com"]) {
    expect(await tokenFor(host, cloud, nothingSaid)).toBe("general");
    expect(await tokenFor(host, { PATH, GH_ENTERPRISE_TOKEN: "enterprise" })).toBe(null);
  }
  for (const host of [`https://${HOST}`, "http://github.com", "https://github.com.example.invalid"])
    expect(await tokenFor(host, cloud)).toBe(null);
  const mirror = { ...nothingSaid, hosts: { [HOST]: { kind: "github", url: "https://github.com" } } };
  expect(await tokenFor(`https://${HOST}`, cloud, mirror)).toBe(null);
});

test("each form of a remote's URL leads to its forge", () => {
  const hints = {
    kind: null,
    hosts: { "git.corp.invalid": { kind: "forgejo", url: "https://code.corp.invalid/" } },
  };
  const siteOf = (url) => Object.values(locateSite(url, hints) ?? {}).join(" ");
  expect(siteOf("git@github.com:octo/app.git")).toBe("github https://github.com octo app");
  expect(siteOf("ssh://git@ssh.github.com:443/octo/app")).toBe("github https://github.com octo app");
  expect(siteOf("ssh://git@git.corp.invalid:2222/a/b.git")).toBe("gitea https://code.corp.invalid a b");
  expect(siteOf("http://box.invalid:3000/git/a/b.git/")).toBe(" http://box.invalid:3000/git a b");
  expect([siteOf("file:///srv/a/b.git"), siteOf("/srv/a/b.git")]).toEqual(["", ""]);
  expect(["https://github.com", "https://corp.ghe.com"].map(apiOf)).toEqual([
    "https://api.github.com",
    "https://api.corp.ghe.com",
  ]);
});

const OWN = { kind: "gitea", url: "https://code.corp.invalid" };

test.each([
  ["an alias", "github-work", "github.com", {}, "https://github.com"],
  ["an alias with a dot", "github.com-work", "ssh.github.com", {}, "https://github.com"],
  ["an alias of any other host", "work", "git.corp.invalid", {}, "https://git.corp.invalid"],
  ["an alias of a host in the config", "a.b", "git.corp.invalid", { "git.corp.invalid": OWN }, OWN.url],
  ["an alias that is itself in the config", "work", "github.com", { work: OWN }, OWN.url],
  [
    "a forge that ssh reaches by its address",
    "git.corp.invalid",
    "192.0.2.1",
    {},
    "https://git.corp.invalid",
  ],
  ["GitHub through a tunnel", "github.com", "localhost", { localhost: OWN }, "https://github.com"],
  ["a host of which ssh says nothing", "work", null, {}, "https://work"],
])("the forge of %s", (_, written, real, hosts, url) => {
  const remote = `${written}:o/r`;
  const hints = { kind: null, hosts, project: remote, sshHosts: new Map([[remote, real]]) };
  expect(locateSite(remote, hints)).toMatchObject({ url, owner: "o", repo: "r" });
  expect(() => requireForge(remoteAt(remote), hints)).not.toThrow();
});

test("an alias does not tie a token to the host behind it", () => {
  const hints = { kind: null, hosts: {}, project: null, sshHosts: new Map([["work:o/r", HOST]]) };
  expect(() => requireForge(remoteAt("work:o/r"), hints)).toThrow(`none of yours is tied to https://${HOST}`);
});
