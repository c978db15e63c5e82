import fs from "node:fs";
import http from "node:http";
import { Fleet, startFleet, until, withAgents } from "@warden/test-kit";
import { listen, makeSshKey, startGitea, startProxy, startTlsFront } from "@warden/test-kit/backends";
import { expect, test } from "vitest";

const APP = { name: "app", auto_init: true, default_branch: "main" };

test("a remote that is an SSH alias is pushed to over SSH, and gets its pull request", async () => {
  const { url, sshPort, hostKey, token, api } = await startGitea({ ssh: true });
  const fleet = await startFleet({ config: { git: { forges: { "127.0.0.1": { kind: "gitea", url } } } } });
  await api("user/repos", { ...APP, private: true });
  await api("user/keys", { title: "test", key: await makeSshKey(fleet.file("key")) });
  fs.writeFileSync(fleet.file("known_hosts"), `[127.0.0.1]:${sshPort} ${hostKey}\n`);
  const settings = [
    ...["Host gitea-work", "HostName 127.0.0.1", `Port ${sshPort}`, "User git", "IdentitiesOnly yes"],
    ...[`IdentityFile ${fleet.file("key")}`, `UserKnownHostsFile ${fleet.file("known_hosts")}`],
  ];
  fs.writeFileSync(fleet.file("ssh_config"), settings.join("\n"));
  // ssh finds its config by the account's home and not by HOME, so git names the test's own.
  fleet.git(fleet.dir, "config", "--global", "core.sshCommand", `ssh -F ${fleet.file("ssh_config")}`);
  fleet.git(fleet.dir, "clone", "gitea-work:dev/app.git", "clone");

  for (const [index, repo] of [fleet.file("clone"), "gitea-work:dev/app.git"].entries()) {
    const args = ["run", "--wait", "--repo", repo, "--pr", "--", "touch", "new.txt"];
    const { git } = await fleet.json(args, 0, { env: { GITEA_TOKEN: token } });
    expect(await api(`repos/dev/app/pulls/${index + 1}`)).toMatchObject({
      html_url: git.pr_url,
      head: { sha: git.head },
    });
  }
});

test("the forge is reached through the caller's proxy and authority, unless NO_PROXY names it", async () => {
  const [{ port, token, api }, fleet] = await Promise.all([startGitea(), startFleet()]);
  await api("user/repos", APP);
  const front = await startTlsFront(port);
  const proxy = await startProxy([front.port]);
  // git goes straight there, so that whatever the proxy sees is a call of the API.
  fleet.git(fleet.dir, "config", "--global", "http.proxy", "");
  fleet.git(fleet.dir, "config", "--global", "http.sslCAInfo", front.caFile);
  await fleet.ok(["project", "add", "app", `${front.url.replace("//", `//dev:${token}@`)}/dev/app.git`]);
  const run = (code: number, env: object) =>
    fleet.json(["run", "--wait", "--project", "app", "--pr", "--", "touch", "new.txt"], code, { env });
  const trusting = { NODE_EXTRA_CA_CERTS: front.caFile };

  const failed = await run(1, {});
  expect(JSON.stringify(failed)).toMatch(/self-signed certificate.*NODE_EXTRA_CA_CERTS/);
  const wrongLogin = { ...trusting, HTTPS_PROXY: proxy.url.replace("me:", "you:") };
  const { stderr } = await fleet.expect(1, ["deliver", failed.id], { env: wrongLogin });
  expect(stderr).toMatch(/Proxy response \(407\).*check HTTPS_PROXY/s);
  expect(stderr).not.toContain("dummy-proxy-password");

  await run(0, { ...trusting, HTTPS_PROXY: proxy.url, NO_PROXY: "a.invalid,127.0.0.1" });
  expect(proxy.asked).toEqual([]);
  await fleet.ok(["deliver", failed.id], { env: { ...trusting, HTTPS_PROXY: proxy.url } });
  expect(proxy.asked).toContain(`CONNECT ${front.port}`);
  expect(await api("repos/dev/app/pulls")).toHaveLength(2);
});

test.for([
  ["HTTPS_PROXY", "https", "CONNECT", ""],
  ["HTTP_PROXY", "http", "POST", ""],
  ["HTTPS_PROXY", "https", null, "127.0.0.1"],
])("with %s, a webhook over %s reaches the proxy as %s", async ([variable, scheme, method, NO_PROXY]) => {
  const heard: (string | undefined)[] = [];
  const port = await listen(
    http.createServer((request, response) => {
      heard.push(request.headers["content-type"]);
      response.end();
    }),
  );
  const front = await startTlsFront(port);
  const target = scheme === "https" ? front.port : port;
  const proxy = await startProxy([target]);
  const fleet = new Fleet({ config: { notify: { webhook: `${scheme}://127.0.0.1:${target}/hook` } } });
  await fleet.start({ [variable]: proxy.url, NO_PROXY, NODE_EXTRA_CA_CERTS: front.caFile });
  await fleet.sh("false");
  await until("the webhook is called", () => heard.includes("application/json"));
  expect([...new Set(proxy.asked)]).toEqual(method ? [`${method} ${target}`] : []);
});

test("the judge reaches its model through a proxy, with a private authority", async () => {
  const opinion = { verdict: "pass", reasons: [{ text: "It did.", events: [1] }] };
  const { fleet, model, repo } = await withAgents({ aside: () => ({ text: JSON.stringify(opinion) }) });
  const { id } = await fleet.closed(await fleet.post({ prompt: "SCRIPT:edit", repo, permissions: "all" }));
  const front = await startTlsFront(Number(new URL(model.url).port));
  const proxy = await startProxy([front.port]);
  const env = { HTTPS_PROXY: proxy.url, NODE_EXTRA_CA_CERTS: front.caFile };
  expect(await fleet.json(["judge", id, "--url", front.url], 0, { env })).toMatchObject({ verdict: "pass" });
  expect(proxy.asked).toEqual([`CONNECT ${front.port}`]);
});
