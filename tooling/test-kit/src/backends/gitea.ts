import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished } from "vitest";
import { condaProgram } from "../../../testbed/conda.mjs";
import { scratchDir } from "../scratch.ts";
import { until } from "../until.ts";
import { freePort } from "./free-port.ts";

const NOBODY = 65534;
const USER = "dev";

/** A Gitea on loopback for this test alone, with the admin `dev`, whose token has every scope. `ssh` starts its SSH server too. */
export async function startGitea({ ssh = false } = {}) {
  const dir = scratchDir();
  const port = await freePort();
  const sshPort = ssh ? await freePort() : null;
  const url = `http://127.0.0.1:${port}`;
  // Gitea refuses to run as root, and nobody may be unable to reach the checkout.
  const program = path.join(dir, "gitea");
  fs.copyFileSync(condaProgram("gitea"), program, fs.constants.COPYFILE_FICLONE);
  fs.writeFileSync(path.join(dir, "app.ini"), configOf(dir, port, sshPort));
  // The RSA key that Gitea would make takes seconds.
  const hostKey = ssh ? await makeSshKey(path.join(dir, "host-key")) : null;
  const owner = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (owner.uid)
    for (const name of ["", ...fs.readdirSync(dir)]) fs.chownSync(path.join(dir, name), NOBODY, NOBODY);

  const options = {
    ...owner,
    cwd: dir,
    env: { HOME: dir, PATH: "/usr/local/bin:/usr/bin:/bin" },
  };
  const place = ["--work-path", dir, "--config", path.join(dir, "app.ini")];
  const gitea = (...args) => promisify(execFile)(program, [...place, ...args], options);
  await gitea("migrate");
  const account = ["--username", USER, "--email", "dev@example.invalid", "--random-password"];
  const created = await gitea(
    "admin",
    "user",
    "create",
    "--admin",
    ...account,
    "--must-change-password=false",
    "--access-token",
  );
  const [token] = /\b[0-9a-f]{40}\b/.exec(created.stdout);

  const server = spawn(program, [...place, "web"], {
    ...options,
    detached: true,
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(server, "exit");
  let log = "";
  server.stderr.on("data", (chunk) => {
    log += chunk;
  });
  onTestFinished(async () => {
    if (server.exitCode === null) process.kill(-server.pid, "SIGKILL");
    await exited;
  });
  await until("Gitea answers", () => {
    if (server.exitCode !== null) throw new Error(`Gitea did not start:\n${log}`);
    return fetch(`${url}/api/healthz`).then(
      ({ ok }) => ok,
      () => false,
    );
  });

  async function api(route, body, method = body ? "POST" : "GET") {
    const headers = { authorization: `token ${token}`, "content-type": "application/json" };
    const reply = await fetch(`${url}/api/v1/${route}`, {
      method,
      headers,
      body: body && JSON.stringify(body),
    });
    const text = await reply.text();
    expect(reply.ok, `${route}: ${reply.status} ${text}`).toBe(true);
    return text && JSON.parse(text);
  }
  return { url, port, sshPort, hostKey, user: USER, token, api };
}

/** Writes a private key with no passphrase, and gives its public key. */
export async function makeSshKey(file: string): Promise<string> {
  await promisify(execFile)("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-C", "test", "-f", file]);
  return fs.readFileSync(`${file}.pub`, "utf8").trim();
}

// With all that calls out turned off.
function configOf(dir, port, sshPort) {
  const ssh = `START_SSH_SERVER = true
BUILTIN_SSH_SERVER_USER = git
SSH_LISTEN_HOST = 127.0.0.1
SSH_PORT = ${sshPort}
SSH_SERVER_HOST_KEYS = ${dir}/host-key`;
  return `RUN_USER = ${process.getuid() === 0 ? "nobody" : os.userInfo().username}
RUN_MODE = prod
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
${sshPort === null ? "DISABLE_SSH = true" : ssh}
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = ${dir}/gitea.db
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[mirror]
ENABLED = false
[indexer]
ISSUE_INDEXER_TYPE = db
`;
}
