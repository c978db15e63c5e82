import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Run } from "@warden/protocol";
import { cloneChange } from "../history/clone-change.ts";
import { median, mediansInTurn, millisecondsOf, until } from "../measure.ts";
import type { Row } from "../report.ts";
import type { Scratch } from "../scratch.ts";
import { Warden } from "../warden.ts";

const CHANGES = 1000;
/** They take longer than the dashboard waits between two listings, so some fall into one. */
const KEYS = 200;
const KEY_GAP_MS = 90;

/** The dashboard in a large terminal, and the listing behind it, with a thousand changes that are ready. */
export async function dashboard(scratch: Scratch): Promise<Row[]> {
  const { warden, sh } = await withReadyChanges(scratch);
  const list = (): Promise<number> => millisecondsOf(() => warden.run("changes", "--json"));
  const first = await list();
  const { again } = await mediansInTurn(7, { again: list });
  await sh("echo moved > moved; git add moved; git commit -qm Move");
  const moved = await list();
  const times = await timeKeys(scratch, warden);
  return [
    {
      work: "A key in the dashboard, with 1,000 changes",
      unit: "ms",
      warden: median(times),
      target: { atMost: 100 },
    },
    { work: `… the slowest of ${KEYS}`, unit: "ms", warden: Math.max(...times), target: { atMost: 100 } },
    { work: "`warden changes` with 1,000 ready", unit: "ms", warden: again },
    { work: "… after their target has moved", unit: "ms", warden: moved },
    { work: "… after the daemon has started", unit: "ms", warden: first },
  ];
}

/** Each is a clone of a real one, with a commit of its own that adds a file. */
async function withReadyChanges(
  scratch: Scratch,
): Promise<{ warden: Warden; sh(script: string): Promise<string> }> {
  scratch.write(".gitconfig", "[user]\nname = Bench\nemail = bench@example.invalid\n");
  const warden = await Warden.start(scratch);
  const repo = fs.mkdtempSync(`${scratch.dir}/repo-`);
  const sh = (script: string): Promise<string> => scratch.run(["sh", "-ec", `cd "$0"; ${script}`, repo]);
  await sh("git init -qb main; git commit -q --allow-empty -m Start");
  const id = (await warden.run("run", "--wait", "--repo", repo, "--", "touch", "first")).trim();
  const { git } = await warden.json<Run>("show", id);
  const commits = Array.from({ length: CHANGES - 1 }, (_, nth) =>
    [
      `commit refs/bench/${String(nth).padStart(4, "0")}\ncommitter Bench <bench@example.invalid> 0 +0000\ndata 0`,
      `from refs/heads/main\nM 644 inline file-${nth}\ndata <<END\n${`line of ${nth}\n`.repeat(60)}END\n`,
    ].join("\n"),
  );
  await sh(`git fast-import --quiet < '${scratch.write("commits", commits.join("\n"))}'`);
  const heads = (await sh("git for-each-ref --format='%(objectname)' refs/bench")).split("\n");
  const ids = await cloneChange(warden, id, CHANGES - 1, (json, nth) =>
    json.replaceAll(git?.head ?? "", heads[nth] ?? ""),
  );
  const refs = ids.map((clone, nth) => `create refs/heads/warden/${clone} ${heads[nth]}\n`).join("");
  await sh(`git update-ref --stdin < '${scratch.write("refs", refs)}'; git pack-refs --all`);
  await warden.run("daemon", "start");
  return { warden, sh };
}

/** From sending `j` to tmux until the dashboard has written the frame in which the next row is selected. */
async function timeKeys(scratch: Scratch, warden: Warden): Promise<number[]> {
  const server = ["-u", "-f", "/dev/null", "-S", path.join(scratch.dir, "terminal")];
  await scratch.run(["tmux", ...server, "new-session", "-d", "-x", "200", "-y", "50", ...warden.argv("tui")]);
  scratch.atEnd(() => scratch.run(["tmux", ...server, "kill-server"]));
  await until(
    "the inbox is whole",
    async () => (await scratch.run(["tmux", ...server, "capture-pane", "-p"])).includes(` 1/${CHANGES}`),
    200,
  );
  const control = spawn("tmux", [...server, "-C", "attach"], {
    env: scratch.env,
    stdio: ["pipe", "pipe", "inherit"],
  });
  let written = "";
  control.stdout.setEncoding("utf8").on("data", (text: string) => {
    written += text;
  });
  await once(control.stdout, "data");
  const times: number[] = [];
  for (let row = 2; row < KEYS + 2; row++, await sleep(KEY_GAP_MS)) {
    written = "";
    const start = performance.now();
    control.stdin.write("send-keys j\n");
    while (!written.includes(` ${row}/${CHANGES}`))
      await once(control.stdout, "data", { signal: AbortSignal.timeout(60_000) });
    times.push(performance.now() - start);
  }
  control.stdin.end();
  return times;
}
