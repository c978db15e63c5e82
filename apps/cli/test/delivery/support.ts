import fs from "node:fs";
import path from "node:path";
import { startFleet } from "@warden/test-kit";
import { expect } from "vitest";

/** A fleet with a bare remote, and the user's clone of it. */
export async function withRemote() {
  const fleet = await startFleet();
  const remote = fleet.file("remote.git");
  const repo = fleet.file("my clone");
  fleet.git(fleet.dir, "clone", "--bare", fleet.repo("seed"), remote);
  fleet.git(fleet.dir, "clone", remote, repo);

  /** Someone else's push. */
  function pushOther(branch, file, text) {
    const seed = fleet.file("seed");
    fleet.git(seed, "fetch", remote, branch);
    fleet.git(seed, "checkout", "--detach", "FETCH_HEAD");
    const commit = commitFile(fleet, seed, file, text);
    fleet.git(seed, "push", remote, `HEAD:refs/heads/${branch}`);
    return commit;
  }
  return { fleet, remote, repo, url: `file://${remote}`, pushOther };
}

export function commitFile(fleet, repo, file, text) {
  fs.writeFileSync(path.join(repo, file), `${text}\n`);
  fleet.git(repo, "add", "--", file);
  fleet.git(repo, "commit", "-m", `Write ${file}`);
  return fleet.git(repo, "rev-parse", "HEAD");
}

/** A POST below /api/v1 that must get `status`. */
export async function post(fleet, route, body = {}, status = 200) {
  const reply = await fleet.api(`/api/v1/${route}`, { body });
  const data = await reply.json();
  expect(reply.status, data.error).toBe(status);
  return data;
}

export const ran = async (fleet, script, body) => fleet.closed(await fleet.sh(script, body));

export async function stepsOf(fleet, id) {
  return (await fleet.events(id)).filter(({ type }) => type === "delivery").map(({ data }) => data.step);
}
