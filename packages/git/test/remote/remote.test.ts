import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { processesUnder, read, readProc, until, writeScript } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";
import {
  findRemote,
  findRemoteBranch,
  pushBranch,
  refreshMirror,
  remoteAt,
  removeIdleMirror,
} from "../../src/index.ts";
import { makeRepo } from "../fixture.ts";

/** Asks for a password, and then never answers. */
async function silentServer() {
  const passwords = [];
  const server = http.createServer(({ headers: { authorization } }, response) => {
    if (authorization) passwords.push(atob(authorization.replace("Basic ", "")));
    else response.writeHead(401, { "www-authenticate": "Basic" }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { host: `127.0.0.1:${server.address().port}`, passwords };
}

test("a remote that wants a password gets no prompt, whatever askpass is set", async () => {
  const { repo, root, env } = makeRepo();
  const { host } = await silentServer();
  const askpass = writeScript(path.join(root, "askpass"), `touch '${root}/asked'`);
  const git = { dir: repo, env: { ...env, GIT_ASKPASS: askpass, SSH_ASKPASS: askpass } };
  await expect(findRemoteBranch(git, remoteAt(`http://${host}/a.git`), null)).rejects.toMatchObject({
    message: `http://${host}/a.git asks for a login, and there is no token or credential for it`,
    nextStep: expect.stringMatching(/GITEA_TOKEN.*credential helper.*cockpit.*service\.env/),
  });
  expect(fs.existsSync(path.join(root, "asked"))).toBe(false);
});

test("a token in the user's own remote is on no command line, and a silent remote is given up on", async () => {
  const { repo, root, env, sh } = makeRepo();
  const { host, passwords } = await silentServer();
  sh(repo, `git remote add origin 'http://dev:s3cret%2F@${host}/a.git'`);
  const leaving = new AbortController();
  const git = { dir: repo, env, signal: leaving.signal };
  const remote = await findRemote(git, "push");

  const asking = findRemoteBranch(git, remote, null).catch((error) => error);
  await until("the password arrives", () => passwords.length > 0);
  const commandLines = processesUnder(root)
    .map((pid) => readProc(pid, "cmdline"))
    .join("\n");
  expect(passwords).toEqual(["dev:s3cret/"]);
  expect(commandLines).toContain("git-remote-http");
  expect(commandLines).not.toContain("s3cret");
  leaving.abort();
  expect((await asking).message).toContain("it was killed");

  await expect(findRemoteBranch({ dir: repo, env }, { ...remote, deadlineMs: 300 }, null)).rejects.toThrow(
    "did not finish within 0.3 s",
  );
  await until("git is gone", () => processesUnder(root).length === 0);
});

test("an idle mirror goes only once its remote has all its work", async () => {
  const { repo, root, env, sh } = makeRepo();
  const git = { dir: path.join(root, "mirrors", "a.git"), env };
  const remote = { ...remoteAt(`file://${repo}`), target: "origin" };
  const isRemovedIfIdle = () => removeIdleMirror(git, Date.now() + 60_000);
  await refreshMirror(git, remote);
  expect(await removeIdleMirror(git, Date.now() - 60_000)).toBe(false);

  const commit = sh(git.dir, "git commit-tree -m work -p origin/main origin/main^{tree}");
  sh(git.dir, `git branch warden/run ${commit}`);
  expect(await isRemovedIfIdle()).toBe(false);
  expect(read(path.join(git.dir, "config"))).toContain("origin");

  await pushBranch(git, remote, { branch: "warden/run", commit, lease: null });
  expect(await isRemovedIfIdle()).toBe(true);
  expect(fs.readdirSync(path.join(root, "mirrors"))).toEqual([]);
});
