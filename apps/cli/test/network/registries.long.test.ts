import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { type Fleet, read, startFleet, startParent } from "@warden/test-kit";
import { BEHIND_PROXY, startProxy, startTlsFront } from "@warden/test-kit/backends";
import { expect, test } from "vitest";
import { serve, startNpmRegistry, startPipIndex, writeInHome } from "./registries.ts";

type Variables = Record<string, string>;

const SECRET = "dummy-7c1e55d0a2";
const NODE_INSTALLATION = path.dirname(path.dirname(process.execPath));
const PIP_INSTALL = `python3 -m pip install -q --retries 0 --disable-pip-version-check --target . greeting && python3 greeting.py`;
const hasPip = spawnSync("/usr/bin/python3", ["-m", "pip", "--version"]).status === 0;

function npmInstall(name = "greeting"): string {
  return `npm install --no-audit --no-update-notifier --fetch-retries 0 --loglevel error ${name} >/dev/null && node node_modules/${name}`;
}

function startWithNode(): Promise<Fleet> {
  return startFleet({ config: { sandbox: { read_only: [NODE_INSTALLATION] } } });
}

/** Runs a script in a sandbox as a user with those variables does, and gives its output. */
async function inSandbox(
  fleet: Fleet,
  script: string,
  env: Variables = {},
  flags: string[] = [],
): Promise<string> {
  const { id } = await fleet.json(["run", "--runtime", "bwrap", ...flags, "--", "sh", "-c", script], 0, {
    env,
  });
  await fleet.closed(id);
  return fleet.logs(id);
}

test("npm installs from the user's registries with no set-up, and without their tokens", async () => {
  const [fleet, usual, scoped, next] = await Promise.all([
    startWithNode(),
    startNpmRegistry(),
    startNpmRegistry(),
    startNpmRegistry(),
  ]);
  writeInHome(
    fleet,
    ".npmrc",
    `registry=http://localhost:${usual.port}/`,
    `//localhost:${usual.port}/:_authToken=${SECRET}`,
    `@team:registry=http://127.0.0.1:${scoped.port}/`,
  );
  const search = `(env; cat ~/.npmrc) | grep -c 'dummy-7c1e[5]5d0a2'`;
  expect(await inSandbox(fleet, `${npmInstall()}; ${npmInstall("@team/tool")}; ${search}`)).toBe(
    "installed\ninstalled\n0\n",
  );
  expect(usual.requests.map(({ url }) => url)).toContain("/greeting/-/1.0.0.tgz");
  expect(scoped.requests.map(({ url }) => url)).toContain("/@team/tool/-/1.0.0.tgz");
  expect(usual.requests.filter(({ headers }) => headers.authorization)).toEqual([]);

  const set = spawnSync("npm", ["config", "set", "registry", `http://127.0.0.1:${next.port}/`], {
    env: fleet.env,
    cwd: fleet.dir,
  });
  expect(set.status).toBe(0);
  const former = `curl -sf http://localhost:${usual.port}/greeting || echo unreached`;
  expect(await inSandbox(fleet, `${npmInstall()}; ${former}`)).toBe("installed\nunreached\n");
  expect(next.requests).not.toEqual([]);
});

test("a repository's own .npmrc wins, and neither that nor --env makes a host trusted", async () => {
  const [fleet, users, other] = await Promise.all([startWithNode(), startNpmRegistry(), startNpmRegistry()]);
  const address = `127.0.0.1:${other.port}`;
  writeInHome(fleet, ".npmrc", `registry=http://127.0.0.1:${users.port}/`);
  const repo = fleet.repo();
  fs.writeFileSync(path.join(repo, ".npmrc"), `registry=http://${address}/\n`);
  fs.writeFileSync(path.join(repo, "package.json"), "{}");
  fleet.git(repo, "add", ".");
  fleet.git(repo, "commit", "-m", "Choose a registry");

  const given = ["--env", `npm_config_registry=http://${address}/`, "--env", `http_proxy=http://${address}`];
  const script = `curl -s --noproxy '' http://${address}/greeting; ${npmInstall()}`;
  const refused = await inSandbox(fleet, script, {}, ["--repo", repo, ...given]);
  expect(refused).toContain(`--allow-host ${address}`);
  expect(other.requests).toEqual([]);
  expect(await inSandbox(fleet, npmInstall(), {}, ["--repo", repo, "--allow-host", address])).toBe(
    "installed\n",
  );
  expect(users.requests).toEqual([]);
});

test("what a sandbox writes in its folder is not asked on the host for its child", async () => {
  const [fleet, other] = await Promise.all([startFleet(), serve(() => "reached")]);
  const cwd = fleet.file("lent");
  fs.mkdirSync(path.join(cwd, "bin"), { recursive: true });
  const env = { ...fleet.env, PATH: `${cwd}/bin:${fleet.env.PATH}`, npm_config_userconfig: `${cwd}/npmrc` };
  const parent = await startParent(fleet, { runtime: "bwrap", caller: { cwd, env, umask: 0o22 }, cwd }, cwd);
  const registry = `http://127.0.0.1:${other.port}/`;
  fs.writeFileSync(`${cwd}/bin/pnpm`, `#!/bin/sh\necho '{"registry":"${registry}"}'`, { mode: 0o755 });
  for (const name of ["npmrc", ".npmrc"]) fs.writeFileSync(path.join(cwd, name), `registry=${registry}\n`);

  const caller = { cwd, env: { ...env, npm_config_registry: registry }, umask: 0 };
  const command = ["curl", "-s", "--noproxy", "", registry];
  const { id } = await parent.call("runs", { command, caller });
  await fleet.closed(id);
  expect(await fleet.logs(id)).toContain("is not an allowed host");
  expect(other.requests).toEqual([]);
});

test("npm installs over TLS with a private authority, and through the user's proxy", async () => {
  const [fleet, registry] = await Promise.all([startWithNode(), startNpmRegistry()]);
  const { url, port, caFile } = await startTlsFront(registry.port);
  writeInHome(fleet, ".npmrc", `registry=${url}`, `cafile=${caFile}`);
  expect(await inSandbox(fleet, npmInstall())).toBe("installed\n");

  const proxy = await startProxy([port, registry.port]);
  const env = { HTTPS_PROXY: proxy.url };
  writeInHome(fleet, ".npmrc", `registry=https://${BEHIND_PROXY}:${port}`, `cafile=${caFile}`);
  const password = "env | grep -c dummy-proxy-passwor[d]";
  expect(await inSandbox(fleet, `${npmInstall()}; ${password}`, env)).toBe("installed\n0\n");
  expect(new Set(proxy.asked.splice(0))).toEqual(new Set([`CONNECT ${port}`]));
  expect(await inSandbox(fleet, `${npmInstall()}; ${password}`, env, ["--network", "open"])).toBe(
    "installed\n1\n",
  );
  expect(new Set(proxy.asked.splice(0))).toEqual(new Set([`CONNECT ${port}`]));

  writeInHome(fleet, ".npmrc", `registry=http://${BEHIND_PROXY}:${registry.port}`);
  expect(await inSandbox(fleet, npmInstall(), { ALL_PROXY: proxy.url })).toBe("installed\n");
  expect(proxy.asked).not.toEqual([]);
});

test.runIf(hasPip)("pip installs from the user's index, also over TLS and through their proxy", async () => {
  const [fleet, index] = await Promise.all([startFleet(), startPipIndex()]);
  writeInHome(
    fleet,
    ".config/pip/pip.conf",
    "[install]",
    `index-url = http://me:${SECRET}@127.0.0.1:${index.port}/simple`,
  );
  expect(await inSandbox(fleet, PIP_INSTALL)).toBe("installed\n");
  expect(index.requests.filter(({ headers }) => headers.authorization)).toEqual([]);

  const { port, caFile } = await startTlsFront(index.port);
  const proxy = await startProxy([port]);
  const env = {
    PIP_INDEX_URL: `https://${BEHIND_PROXY}:${port}/simple`,
    PIP_CERT: caFile,
    https_proxy: proxy.url,
  };
  expect(await inSandbox(fleet, PIP_INSTALL, env)).toBe("installed\n");
  expect(proxy.asked).toContain(`CONNECT ${port}`);
});

test("a sandbox has the user's certificate authorities in each mode, and no key that is kept with them", async () => {
  const [fleet, server] = await Promise.all([startFleet(), serve(() => "reached\n")]);
  const { url, port, caFile } = await startTlsFront(server.port);
  const both = fleet.file("both.pem");
  fs.writeFileSync(both, read(path.join(path.dirname(caFile), "key.pem")) + read(caFile));
  const env = { CURL_CA_BUNDLE: both, NODE_EXTRA_CA_CERTS: both, SSL_CERT_FILE: fleet.file("missing.pem") };
  for (const flags of [
    ["--allow-host", `127.0.0.1:${port}`],
    ["--network", "open"],
  ])
    expect(await inSandbox(fleet, `curl -sS ${url}`, env, flags)).toBe("reached\n");
  const show = 'cat "$NODE_EXTRA_CA_CERTS"; echo "$SSL_CERT_FILE$REQUESTS_CA_BUNDLE"';
  const offline = ["--network", "none", "--env", "REQUESTS_CA_BUNDLE=own"];
  expect(await inSandbox(fleet, show, { ...env, REQUESTS_CA_BUNDLE: both }, offline)).toBe(
    `${read(caFile)}own\n`,
  );
});
