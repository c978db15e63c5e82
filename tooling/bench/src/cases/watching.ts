import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Change } from "@warden/protocol";
import { millisecondsOf, until } from "../measure.ts";
import type { Row } from "../report.ts";
import type { Scratch } from "../scratch.ts";
import { cpuMillisecondsOf } from "../usage.ts";
import { Warden } from "../warden.ts";

const PULLS = 100;
const SETTLE_MS = 35_000;
/** A whole number of polls, over which the full looks are evenly spread. */
const WINDOW_MS = 120_000;
/** GitHub's reply about one pull request is about this long, and the daemon parses all of it. */
const PADDING = Array.from({ length: 300 }, (_, nth) => ({ [`field_${nth}`]: "x".repeat(50) }));

/** The daemon, while it watches pull requests on which nothing has happened for a day. */
export async function quietWatches(scratch: Scratch): Promise<Row[]> {
  const forge = await serveForge(scratch);
  scratch.write(".gitconfig", "[user]\nname = Bench\nemail = bench@example.invalid\n");
  // git reaches a folder by way of this "ssh", and the forge's API is the server above.
  const ssh = scratch.write(
    "ssh",
    'test "$1" = -G && exit 1; for last; do :; done; cd "$HOME"; exec sh -c "$last"',
  );
  Object.assign(scratch.env, {
    GITEA_TOKEN: "dummy-token",
    GIT_SSH_COMMAND: `sh ${ssh}`,
    GIT_SSH_VARIANT: "simple",
  });
  const make =
    "git init -qb main app; cd app; git commit -q --allow-empty -m Start; git clone -q --bare . ../team/app.git; git remote add origin forge.invalid:team/app.git";
  await scratch.run(["sh", "-ec", make]);

  const warden = await Warden.start(scratch, {
    git: { forges: { "forge.invalid": { kind: "gitea", url: forge.url } } },
  });
  const specs = Array.from({ length: PULLS }, (_, nth) => ({
    repo: `${scratch.dir}/app`,
    watch: true,
    command: ["touch", `${nth}`],
  }));
  await warden.run(
    "run",
    "--wait",
    "--batch",
    scratch.write("batch.jsonl", specs.map((spec) => `${JSON.stringify(spec)}\n`).join("")),
  );
  const areAllGreen = async (): Promise<boolean> =>
    (await warden.json<{ changes: Change[] }>("changes")).changes.filter(
      ({ pr, watch }) => watch && pr?.ci === "passed",
    ).length === PULLS;
  await until("all to be watched", areAllGreen, 2000);

  const daemon = await warden.pid();
  await sleep(SETTLE_MS);
  const [cpu, requests] = [cpuMillisecondsOf(daemon), forge.requests];
  const elapsed = await millisecondsOf(() => sleep(WINDOW_MS));
  const share = ((cpuMillisecondsOf(daemon) - cpu) / elapsed) * 100;
  if (forge.requests === requests || !(await areAllGreen()))
    throw new Error("the pull requests were not watched");
  return [
    {
      work: `${PULLS} quiet watched pull requests, on a stand-in for Gitea`,
      unit: "% of a core",
      warden: share,
      target: { atMost: 1 },
    },
  ];
}

/** As much of Gitea's API as a quiet watch needs. It sends no ETag, so each reply is read in full. */
async function serveForge(scratch: Scratch): Promise<{ url: string; requests: number }> {
  const pulls: object[] = [];
  const updated_at = new Date(Date.now() - 86_400_000).toISOString();
  function replyTo(method: string | undefined, { pathname, searchParams }: URL): unknown {
    const path = pathname.replace("/api/v1/repos/team/app", "");
    if (method === "POST") {
      const number = pulls.length + 1;
      const [head, base] = [{ sha: `${number}` }, { ref: "main", sha: "0" }];
      pulls.push({
        number,
        html_url: `${forge.url}/${number}`,
        title: "",
        state: "open",
        mergeable: true,
        updated_at,
        head,
        base,
        PADDING,
      });
      return pulls.at(-1);
    }
    if (path === "/pulls")
      return searchParams.get("state") === "all" ? pulls.slice(0, Number(searchParams.get("limit"))) : [];
    if (path.endsWith("/status"))
      return { statuses: searchParams.get("page") === "1" ? [{ context: "tests", status: "success" }] : [] };
    return pulls[Number(path.replace("/pulls/", "")) - 1] ?? [];
  }
  const server = http.createServer((request, response) => {
    forge.requests += 1;
    const reply = replyTo(request.method, new URL(request.url ?? "", forge.url));
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(reply));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  scratch.atEnd(() => server.close().closeAllConnections());
  const forge = { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests: 0 };
  return forge;
}
