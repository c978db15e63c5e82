import fs from "node:fs";
import { read } from "../files.ts";
import { until } from "../until.ts";

let count = 0;

/** A command that hands its WARDEN_URL and WARDEN_TOKEN to the test and then waits. `asRun` gives them. */
export function lendAccess(fleet) {
  const file = fleet.file(`access-${++count}`);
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

/** A running command, with the means to act as it. */
export async function startParent(fleet, body = {}) {
  const { command, asRun } = lendAccess(fleet);
  const id = await fleet.post({ command, ...body });
  return { id, ...(await asRun()) };
}
