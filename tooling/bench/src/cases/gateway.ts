import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { Readable } from "node:stream";
import { median } from "../measure.ts";
import type { Row } from "../report.ts";
import type { Scratch } from "../scratch.ts";
import { memoryOf } from "../usage.ts";
import { Warden } from "../warden.ts";

const DOWNLOAD_MEGABYTES = 1000;
const [DOWNLOADS, REQUESTS] = [5, 200];
const MEGABYTE = Buffer.alloc(1e6);
const REPLY = `data: ${JSON.stringify({ type: "message_start", message: { model: "claude-sonnet-4-6", usage: { input_tokens: 1 } } })}\n\n`;
/** About what a conversation has after a few turns. */
const REQUEST = JSON.stringify({
  model: "claude-sonnet-4-6",
  messages: [{ content: "word ".repeat(40_000) }],
});

export async function gateway(scratch: Scratch): Promise<Row[]> {
  const server = http.createServer(answer);
  // A sandbox's programs are told to keep 127.0.0.1 from their proxy.
  await once(server.listen(0, "127.0.0.2"), "listening");
  scratch.atEnd(async () => void server.close().closeAllConnections());
  const host = `127.0.0.2:${(server.address() as AddressInfo).port}`;
  return [await firstByte(scratch, host), ...(await download(scratch, host, server))];
}

function answer(request: http.IncomingMessage, response: http.ServerResponse): void {
  if (request.method === "POST")
    request
      .resume()
      .on("end", () => response.writeHead(200, { "content-type": "text/event-stream" }).end(REPLY));
  else Readable.from(Array(Number(request.url?.slice(1))).fill(MEGABYTE)).pipe(response);
}

/** A script stands in for the harness of a capped run, and asks the model in turn directly and through the gateway. */
async function firstByte(scratch: Scratch, host: string): Promise<Row> {
  const [body, times] = [scratch.write("request.json", REQUEST), scratch.write("times", "")];
  // The reply is one write. For an upload, some versions of curl give the start of that as the first byte.
  const ask = (base: string): string =>
    `curl -sf -o /dev/null -w '%{time_total} ' -H Expect: -H "x-api-key: $ANTHROPIC_API_KEY" -d @${body} ${base}/v1/messages`;
  const loop = `for _ in $(seq ${REQUESTS}); do ${ask(`http://${host}`)} && ${ask("$ANTHROPIC_BASE_URL")}; echo; done >${times}`;
  const binary = scratch.write("harness", `#!/bin/sh\n${loop}\n`);
  fs.chmodSync(binary, 0o700);
  const env = { ANTHROPIC_API_KEY: "dummy", ANTHROPIC_BASE_URL: `http://${host}` };
  const warden = await Warden.start(scratch, { agents: { asker: { harness: "claude", binary, env } } });
  const id = (
    await warden.run("run", "--agent", "asker", "--max-usd", "5", "--cwd", scratch.dir, "ask")
  ).trim();
  // The script does not speak as a harness does, so the run fails.
  await warden.run("wait", id).catch(() => {});
  const { cost_usd } = await warden.json<{ cost_usd: number }>("show", id);
  if (Math.round(cost_usd / 3e-6) !== REQUESTS) throw new Error(`the gateway counted $${cost_usd}`);
  const added = fs
    .readFileSync(times, "utf8")
    .trim()
    .split("\n")
    .map((line) => {
      const [direct = Number.NaN, fronted = Number.NaN] = line.split(" ").map(Number);
      return 1000 * (fronted - direct);
    });
  return {
    work: "what the gateway adds to a reply's first byte",
    unit: "ms",
    warden: median(added),
    target: { atMost: 5 },
  };
}

async function download(scratch: Scratch, host: string, server: http.Server): Promise<Row[]> {
  const warden = await Warden.start(scratch);
  const get = (megabytes: number, how = ""): string =>
    `curl -sf ${how} -o /dev/null -w '%{speed_download}\\n' http://${host}/${megabytes}`;
  const ratesIn = (output: string): number[] =>
    output
      .trim()
      .split("\n")
      .map((line) => Number(line) / 1e6);
  const tunnelled = (megabytes: number): string => get(megabytes, "--proxytunnel");
  const script = [
    tunnelled(100),
    ...Array(DOWNLOADS).fill(tunnelled(DOWNLOAD_MEGABYTES)),
    tunnelled(1),
    "sleep 600",
  ];
  const requested = (path: string): Promise<void> =>
    new Promise((resolve) => server.on("request", ({ url }) => url === path && resolve()));
  const [warm, done] = [requested(`/${DOWNLOAD_MEGABYTES}`), requested("/1")];
  const id = (
    await warden.run("run", "--runtime", "bwrap", "--allow-host", host, "--", "sh", "-ec", script.join("; "))
  ).trim();

  await warm;
  const { pid } = await warden.json<{ pid: number }>("show", id);
  const runner = Number(fs.readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8"));
  const before = memoryOf(runner).peakMegabytes;
  await done;
  const after = memoryOf(runner).peakMegabytes;
  const through = ratesIn(await warden.run("logs", id)).slice(1, DOWNLOADS + 1);
  const direct = ratesIn(
    await scratch.run(["/bin/sh", "-ec", Array(DOWNLOADS).fill(get(DOWNLOAD_MEGABYTES)).join("; ")]),
  );
  return [
    {
      work: "a download of 1 GB into a bwrap sandbox",
      unit: "MB/s",
      warden: median(through),
      against: { name: "directly, outside", value: median(direct) },
      target: { atLeast: 0.5 },
    },
    {
      work: `the runner's peak memory after ${DOWNLOADS} of those`,
      unit: "MB",
      warden: after,
      against: { name: "after 100 MB", value: before },
      target: { atMost: 1.1 },
    },
  ];
}
