import { once } from "node:events";
import http from "node:http";
import { findRemoteBranch, remoteAt } from "@warden/git";
import { scratchDir } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";
import { connectForge, forgeCredential, requireForge } from "../src/index.ts";

const ENVS = [{ GITEA_TOKEN: "dummy-token", GH_ENTERPRISE_TOKEN: "dummy-token" }];
const HOST = "git.corp.invalid";

test.each([
  ["nothing is said", `https://${HOST}`, {}, false],
  ["it is a public Gitea", "https://codeberg.org", {}, false],
  ["the config names it", `https://${HOST}`, { hosts: { [HOST]: { kind: "gitea" } } }, true],
  ["the config names another port", `https://${HOST}:8443`, { hosts: { [HOST]: { kind: "gitea" } } }, false],
  [
    "the config says nothing of plain HTTP",
    `http://${HOST}`,
    { hosts: { [HOST]: { kind: "gitea" } } },
    false,
  ],
  [
    "the config says plain HTTP",
    `http://${HOST}`,
    { hosts: { [HOST]: { kind: "gitea", url: `http://${HOST}` } } },
    true,
  ],
  ["it is a project's", `http://${HOST}`, { project: `http://${HOST}/a/b` }, true],
  ["it is a project's over SSH", `https://${HOST}`, { project: `git@${HOST}:a/b.git` }, true],
  ["it is a project's over TLS only", `http://${HOST}`, { project: `https://${HOST}/a/b` }, false],
  ["it is the remote of a project's checkout", `https://${HOST}`, { project: "/a/checkout" }, true],
])("whether a host gets the token, if %s", async (_, origin, said, isSent) => {
  const hints = { kind: "gitea", hosts: {}, project: null, ...said };
  const url = `${origin}/a/b.git`;
  expect((await forgeCredential(url, hints, ENVS, true)) !== null).toBe(isSent);
  const check = expect(() => requireForge(remoteAt(url), hints));
  (isSent ? check.not : check).toThrow(`none of yours is tied to ${origin}`);
});

/** A server on loopback that notes the credential of each request. */
async function serve(reply: http.RequestListener) {
  const credentials: (string | undefined)[] = [];
  const server = http.createServer((request, response) => {
    credentials.push(request.headers.authorization);
    reply(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, credentials };
}

const askForLogin: http.RequestListener = (_, response) =>
  void response.writeHead(401, { "www-authenticate": "Basic realm=x" }).end();

test.each(["gitea", "github"])("%s: a token does not follow a redirect to another origin", async (kind) => {
  const other = await serve(askForLogin);
  // Git sends its first request with no credential, so this host asks for one before it redirects.
  const tied = await serve((request, response) => {
    if (!request.headers.authorization) return askForLogin(request, response);
    response.writeHead(307, { location: other.origin + request.url }).end();
  });
  const url = `${tied.origin}/a/b.git`;
  const hints = { kind, hosts: {}, project: url };
  const forge = await connectForge(remoteAt(url), hints, ENVS);
  await expect(forge.pullRequest(1)).rejects.toThrow("answered 401");
  const remote = { ...remoteAt(url), lastResort: () => forgeCredential(url, hints, ENVS, true) };
  const dir = scratchDir();
  await expect(
    findRemoteBranch({ dir, env: { PATH: process.env.PATH, HOME: dir } }, remote, null),
  ).rejects.toThrow();
  expect(new Set(tied.credentials.map((each) => each?.split(" ")[0]))).toEqual(
    new Set([undefined, "token", "Basic"]),
  );
  expect(other.credentials.length).toBeGreaterThan(1);
  expect(other.credentials.filter(Boolean)).toEqual([]);
});

test("a name in the URL of a host that is not tied does not bring it the user's token", async () => {
  const host = await serve(askForLogin);
  const remote = remoteAt(`${host.origin.replace("//", "//someone@")}/a/b.git`);
  const forge = await connectForge(remote, { kind: "gitea", hosts: {}, project: null }, ENVS);
  await expect(forge.pullRequest(1)).rejects.toThrow("answered 401");
  expect(host.credentials).toEqual(["token someone"]);
});
