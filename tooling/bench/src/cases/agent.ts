import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { median, mediansInTurn } from "../measure.ts";
import type { Row } from "../report.ts";
import type { Env, Scratch } from "../scratch.ts";
import { memoryOf } from "../usage.ts";
import { Warden } from "../warden.ts";

const ROUNDS = 9;
const REFUSAL = JSON.stringify({
  type: "error",
  error: { type: "invalid_request_error", message: "Enough." },
});

/** The pinned Claude Code, in a small repository. The model holds its first request, and then refuses it. */
export async function agentStart(scratch: Scratch): Promise<Row[]> {
  const server = http.createServer((request, response) => {
    const refuse = (): void =>
      void response.writeHead(400, { "content-type": "application/json" }).end(REFUSAL);
    request.resume();
    if (request.method !== "POST" || !server.emit("asked", refuse)) refuse();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  scratch.atEnd(async () => void server.close().closeAllConnections());
  const env: Env = {
    ...JSON.parse(process.env.WARDEN_BENCH_HARNESS_ENV ?? "{}"),
    ANTHROPIC_API_KEY: "dummy",
    ANTHROPIC_BASE_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
  };
  const repo = path.join(scratch.dir, "repo");
  const commit = "git -c user.name=bench -c user.email=bench@example.com commit -qm first";
  await scratch.run(["/bin/sh", "-ec", `git init -q repo; cd repo; echo a >a.txt; git add .; ${commit}`]);
  const inRepo = (argv: string[]): Promise<string> =>
    scratch.run(["/bin/sh", "-c", 'cd "$0" && exec "$@"', repo, ...argv], env);
  const warden = await Warden.start(scratch);

  const megabytes = { plain: [] as number[], capped: [] as number[] };
  const throughWarden =
    (memory: number[], ...options: string[]) =>
    async (): Promise<number> => {
      const [start, asked] = [performance.now(), once(server, "asked")];
      const timed = asked.then(() => performance.now() - start);
      const id = (await inRepo(warden.argv("run", ...options, "say hello"))).trim();
      const [refuse] = await asked;
      const { pid } = await warden.json<{ pid: number }>("show", id);
      memory.push(memoryOf(Number(fs.readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8"))).megabytes);
      refuse();
      await warden.run("wait", id).catch(() => {});
      return timed;
    };
  const times = await mediansInTurn(ROUNDS, {
    plain: throughWarden(megabytes.plain),
    capped: throughWarden(megabytes.capped, "--max-usd", "1"),
    async bare() {
      const [start, ended] = [performance.now(), inRepo(["claude", "-p", "say hello"]).catch(() => {})];
      const [refuse] = await once(server, "asked");
      const time = performance.now() - start;
      refuse();
      await ended;
      return time;
    },
  });
  const against = { name: "`claude -p`", value: times.bare };
  const work = "`warden run PROMPT` to the first model request";
  return [
    { work, unit: "ms", warden: times.plain, against, target: { atMost: 1.5 } },
    { work: "the same with a cap, through the gateway", unit: "ms", warden: times.capped, against },
    { work: "memory beside an agent", unit: "MB", warden: median(megabytes.plain), target: { atMost: 45 } },
    {
      work: "the same with the gateway",
      unit: "MB",
      warden: median(megabytes.capped),
      target: { atMost: 45 },
    },
  ];
}
