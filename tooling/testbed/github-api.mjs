import fs from "node:fs";
import path from "node:path";
import { callerEnv, installerEnv } from "../lib/environment.mjs";
import { say } from "../lib/errors.mjs";
import { ROOT } from "../lib/root.mjs";
import { mustSucceed } from "../lib/run.mjs";
import { hasStamp, writeStamp } from "../lib/stamp.mjs";

const VERSION = "24.0.0";
const PACKAGE = `@octokit/openapi@${VERSION}`;
const MEMBER = "package/generated/api.github.com.json";
const FOLDER = path.join(ROOT, ".testbed", "github-api");
const STAMP = path.join(FOLDER, "installed");

/**
 * Fetches GitHub's published OpenAPI description. Its package unpacks to 400 MB, so it is no dependency, and only one
 * file of it is kept. The caller holds the set-up lock.
 */
export async function ensureGitHubApi() {
  if (hasStamp(STAMP, PACKAGE)) return;
  say(`getting ${PACKAGE}`);
  fs.mkdirSync(FOLDER, { recursive: true });
  const pack = ["npm", "pack", "--loglevel=error", "--pack-destination", FOLDER, PACKAGE];
  await mustSucceed(`get ${PACKAGE}`, pack, { env: installerEnv(process.env) });
  const archive = path.join(FOLDER, `octokit-openapi-${VERSION}.tgz`);
  const unpack = ["tar", "-xzf", archive, "-C", FOLDER, MEMBER];
  await mustSucceed(`unpack ${PACKAGE}`, unpack, { env: callerEnv(process.env) });
  fs.rmSync(archive);
  writeStamp(STAMP, PACKAGE);
}

/** The description, as JSON text. */
export function readGitHubApi() {
  if (!hasStamp(STAMP, PACKAGE)) throw new Error(`${PACKAGE} is not installed: run \`npm run test:long\``);
  return fs.readFileSync(path.join(FOLDER, MEMBER), "utf8");
}
