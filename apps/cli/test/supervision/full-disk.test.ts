import fs from "node:fs";
import {
  awaitFile,
  Fleet,
  fillDisk,
  lines,
  onSmallDisk,
  startFleet,
  until,
  untilGone,
  writeScript,
} from "@warden/test-kit";
import { expect, test } from "vitest";

const NUMBERS = Array.from({ length: 100_000 }, (_, index) => String(index + 1));
const LOST = { state: "failed", reason: "output_lost" };

/** Starts one run of each kind that has a runner. Each prints 100,000 numbers after `go`, and then makes a file. */
async function startPrinters(fleet: Fleet): Promise<{ id: string; pid: number }[]> {
  const script = (name: string): string =>
    `touch ready-${name}; ${awaitFile("go")}; seq 100000; touch printed-${name}`;
  const text = (words: string): string =>
    JSON.stringify({ type: "assistant", message: { content: [{ type: "text", text: words }] } });
  const said = Array.from({ length: 100 }, (_, n) =>
    text(NUMBERS.slice(n * 1000, (n + 1) * 1000).join("\n")),
  );
  const result = JSON.stringify({ type: "result", subtype: "success", is_error: false, result: "" });
  fs.writeFileSync(fleet.file("said"), `${[...said, result].join("\n")}\n`);
  writeScript(fleet.file("bin", "claude"), script("agent").replace("seq 100000", "cat said"));
  const ids = await Promise.all([
    fleet.sh(script("timed"), { timeout: "1h" }),
    fleet.sh(script("terminal"), { interactive: true }),
    fleet.sh(script("sandbox"), { runtime: "bwrap" }),
    fleet.post({ prompt: "count" }),
  ]);
  await untilAll(fleet, "ready");
  return Promise.all(ids.map((id) => fleet.running(id)));
}

/** The store goes on taking writes when that disk is full, as Postgres would. */
async function withRunsOnSmallDisk(config: object): Promise<Fleet> {
  // A data directory that has `runs` before it has a store reads as damaged.
  const fleet = await startFleet();
  await fleet.stop();
  await onSmallDisk(fleet, { folder: "runs", megabytes: 16, config });
  await fleet.start();
  return fleet;
}

function untilAll(fleet: Fleet, what: string): Promise<boolean> {
  return until(
    `all four are ${what}`,
    () => fs.readdirSync(fleet.dir).filter((name) => name.startsWith(`${what}-`)).length === 4,
  );
}

test("when the data disk fills for a while, a runner keeps every line, and a plain command fails", async () => {
  const fleet = new Fleet();
  await onSmallDisk(fleet, { megabytes: 32 });
  await fleet.start();
  const printers = await startPrinters(fleet);
  const plain = await Promise.all(
    ["seq 100000", "echo short", "trap '' PIPE; seq 100000; sleep 300"].map(async (script) =>
      fleet.running(await fleet.sh(`${awaitFile("go")}; ${script}`, { keep_alive: true })),
    ),
  );
  const makeRoom = fillDisk(fleet.data);
  fleet.touch("go");
  await untilAll(fleet, "printed");
  for (const { pid } of plain) await untilGone(pid);
  makeRoom();

  for (const { id } of plain) expect(await fleet.closed(id)).toMatchObject({ ...LOST, attempt: 1 });
  for (const { id } of printers) {
    expect((await fleet.closed(id)).state).toBe("succeeded");
    expect(lines(await fleet.logs(id)).join() === NUMBERS.join()).toBe(true);
  }
});

test("a disk that stays full holds no run open, if the store is on another", async () => {
  const fleet = await withRunsOnSmallDisk({ disk_full_timeout: "1s" });
  const printers = await startPrinters(fleet);
  const start = async (script: string, body = {}) =>
    fleet.running(await fleet.sh(`${awaitFile("go")}; ${script}`, body));
  const [loud, silent] = [await start("seq 100000"), await start("exit 4")];
  // A run that closes frees a few blocks, which a short output could take.
  const endless = await start("seq 100000; sleep 300", { timeout: "1h" });
  const makeRoom = fillDisk(fleet.inData("runs"));
  fleet.touch("go");

  for (const { id } of [...printers, loud, endless]) expect(await fleet.closed(id)).toMatchObject(LOST);
  expect(await fleet.closed(silent.id)).toMatchObject({ reason: "exit_code", exit_code: 4 });
  makeRoom();
  for (const { id } of [...printers, loud, endless])
    expect((await fleet.events(id)).at(-1).data).toMatchObject(LOST);
});

test("more than a runner can hold stops the work, and a cancel says what was lost", async () => {
  const fleet = await withRunsOnSmallDisk({});
  const start = async (script: string) =>
    fleet.running(await fleet.sh(`${awaitFile("go")}; ${script}`, { timeout: "1h" }));
  const flood = await start("trap 'touch stopped; exit' TERM; yes");
  const cancelled = await start("seq 100000; touch printed; sleep 300");
  const makeRoom = fillDisk(fleet.inData("runs"));
  fleet.touch("go");
  for (const name of ["stopped", "printed"]) await until(name, () => fs.existsSync(fleet.file(name)));

  expect((await fleet.json(["cancel", cancelled.id])).runs).toMatchObject([
    { state: "cancelled", warnings: ["attempt 1: some of its output could not be written"] },
  ]);
  makeRoom();
  expect(await fleet.closed(flood.id)).toMatchObject(LOST);
});
