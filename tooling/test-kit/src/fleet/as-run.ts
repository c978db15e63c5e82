import fs from "node:fs";
import path from "node:path";
import { read } from "../files.ts";
import { until } from "../until.ts";

let count = 0;

/** A command that hands its WARDEN_URL and WARDEN_TOKEN to the test and then waits. `asRun` gives them. */
export function lendAccess(fleet, folder: string = fleet.dir) {
  const file = path.join(folder, `access-${++count}`);
  const script = `printf '%s\\n' "$WARDEN_URL" "$WARDEN_TOKEN" > '${file}.new'; mv '${file}.new' '${file}'`;

  async function asRun() {
    await until("the run has its token", () => fs.existsSync(file));
    const [url, token] = read(file).split("\n");
    const headers = { authorization: `Bearer ${token}` };
    async function call(route, body) {
      const reply = await fleet.api(`/api/v1/${route}`, { body, headers });
      return { status: reply.status, ...(await reply.json()) };
    }
    return { token, headers, call, env: { WARDEN_URL: url, WARDEN_TOKEN: token } };
  }
  return { script, command: ["sh", "-c", `${script}; exec sleep 300`], asRun };
}

/** A running command, with the means to act as it. It must be able to write in `folder`. */
export async function startParent(fleet, body = {}, folder: string = fleet.dir) {
  const { command, asRun } = lendAccess(fleet, folder);
  const id = await fleet.post({ command, ...body });
  return { id, ...(await asRun()) };
}
