import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { awaitFile, Fleet, lines, read, startFleet, until, writeScript } from "@warden/test-kit";
import { expect, test } from "vitest";

const FORMAT_1 = fileURLToPath(new URL("../fixtures/format-1/data", import.meta.url));
const TEXT = JSON.stringify({
  type: "assistant",
  message: { content: [{ type: "text", text: "Working." }] },
});
const RESULT = JSON.stringify({ type: "result", subtype: "success", is_error: false, result: "Done." });

const keeping = (keeps: (index: number, count: number) => boolean) => (text: string) =>
  lines(text)
    .filter((_, index, all) => keeps(index, all.length))
    .map((line) => `${line}\n`)
    .join("");
const DAMAGE: Record<string, (text: string) => string> = {
  emptied: () => "",
  "cut at a line's end": keeping((index) => index < 4),
  "cut in a line": (text) => text.slice(0, text.indexOf("Working") + 3),
  "all NULs": (text) => "\0".repeat(text.length),
  "a hole of NULs": (text) => text.replace("Working.", "\0".repeat(8)),
  garbage: () => "garbage\n{}\n",
  "a line missing": keeping((index) => index !== 3),
  "a letter changed": (text) => text.replace("Working", "Worming"),
};

/** A fleet whose agent says five things, and waits for the file `go` if it is given HOLD. */
async function withTalker(): Promise<Fleet> {
  const fleet = await startFleet();
  const script = `yes '${TEXT}' | head -n 5; [ -z "$HOLD" ] || ${awaitFile("go")}; echo '${RESULT}'`;
  writeScript(fleet.file("bin", "claude"), script);
  return fleet;
}

async function expectDamaged(fleet: Fleet, id: string, what: string): Promise<void> {
  for (const query of ["", "?limit=1", "?after=100", "?follow=true"]) {
    const reply = await fleet.api(`/api/v1/runs/${id}/events${query}`);
    expect(reply.status, `${what}${query}`).toBe(500);
    expect(await reply.json()).toMatchObject({
      code: "events_damaged",
      error: expect.stringContaining("events.ndjson"),
    });
  }
}

test.each([
  ["closed", {}],
  ["running", { HOLD: "1" }],
])("the event file of a %s run is rebuilt exactly, or is an error", async (state, env) => {
  const fleet = await withTalker();
  const id = await fleet.post({ prompt: "work", env });
  if (state === "closed") await fleet.closed(id);
  await until(
    "it has spoken",
    async () => (await fleet.events(id)).filter(({ type }) => type === "text").length === 5,
  );
  const events = await fleet.events(id);
  const [file, report] = ["events.ndjson", "attempt-1/report.ndjson"].map((name) =>
    fleet.inData("runs", id, name),
  );
  const [whole, wholeReport] = [read(file), read(report)];

  for (const [what, damage] of Object.entries(DAMAGE)) {
    fs.writeFileSync(file, damage(whole));
    expect(await fleet.events(id), what).toEqual(events);
    expect(read(file), what).toBe(whole);

    fs.writeFileSync(report, "");
    fs.writeFileSync(file, damage(whole));
    await expectDamaged(fleet, id, what);
    expect(read(file), what).toBe(damage(whole));
    fs.writeFileSync(report, wholeReport);
  }

  // The damage outlasts the run's close, the daemon and the archive, and holds up none of them.
  for (const each of [report, file]) fs.writeFileSync(each, "");
  fleet.touch("go");
  expect((await fleet.closed(id)).state).toBe("succeeded");
  await fleet.ok(["daemon", "stop"]);
  await fleet.start();
  for (const follow of [[], ["--follow"]]) {
    const { stdout, stderr } = await fleet.expect(1, ["events", id, ...follow]);
    expect([stdout, stderr]).toEqual(["", expect.stringMatching(/is damaged.*\nnext step: restore/)]);
  }
  expect((await fleet.json(["archive", "--as-of", "2999-01-01"])).problems).toEqual([]);
  await expectDamaged(fleet, id, "archived");
  expect(await fleet.logs(id)).toContain("Working.");
});

test("a damaged event file in a bundle is an error", async () => {
  const fleet = await withTalker();
  const { id } = await fleet.closed(await fleet.post({ prompt: "work" }));
  const events = await fleet.events(id);
  const [{ file: bundle }] = (await fleet.json(["archive", "--as-of", "2999-01-01"])).bundles;
  const tar = (...args: string[]): unknown => execFileSync("tar", ["-C", fleet.home, ...args]);
  tar("-xzf", bundle);
  const file = `${fleet.home}/${id}/events.ndjson`;
  const whole = read(file);
  function repack(content: string): void {
    fs.writeFileSync(file, content);
    tar("--format=ustar", "-czf", bundle, `${id}/events.ndjson`);
  }
  for (const [what, damage] of Object.entries(DAMAGE)) {
    repack(damage(whole));
    await expectDamaged(fleet, id, what);
  }
  repack(whole);
  expect(await fleet.events(id)).toEqual(events);
});

test("a run from before records had checksums is read whole, and rebuilt when it is cut short", async () => {
  const fleet = new Fleet();
  fs.cpSync(FORMAT_1, fleet.data, { recursive: true });
  await fleet.start();
  // The fixture's runs are old enough to be archived, so their folders are put back once that is done.
  await fleet.api("/api/v1/archive", { body: {} });
  fs.cpSync(`${FORMAT_1}/runs`, fleet.inData("runs"), { recursive: true, force: false });
  expect((await fleet.events("archived")).at(-1).data.state).toBe("succeeded");
  const file = fleet.inData("runs", (await fleet.show("failed")).id, "events.ndjson");
  const [events, whole] = [await fleet.events("failed"), read(file)];
  for (const damaged of ["", keeping((index, count) => index < count - 1)(whole), whole.slice(0, -9)]) {
    fs.writeFileSync(file, damaged);
    expect(await fleet.events("failed")).toEqual(events);
  }
});
