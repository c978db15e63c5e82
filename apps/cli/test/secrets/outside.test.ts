import { awaitFile, filesIn, read, startFleet, until, writeFiles, writeScript } from "@warden/test-kit";
import { expect, test } from "vitest";

const KEY = "dummy-4f9c2e71b8";
const PRINTED = "dummy-printed-93c1";
const COPIED = "dummy-copied-55e0";
const UNUSED = "dummy-unused-71aa";
const env = { PAYMENTS_TOKEN: KEY, PRINTED_TOKEN: PRINTED, UNUSED_TOKEN: UNUSED };

test("a key from the environment is in no notification, although the environment is gone by then", async () => {
  const fleet = await startFleet();
  await fleet.stop();
  const tell = writeScript(fleet.file("bin/tell"), `{ cat; echo "$1"; } >>${fleet.file("told")}`);
  fleet.configure({ notify: { command: [tell] } });
  await fleet.start();
  const repo = fleet.repo();
  await fleet.ok(["project", "add", "app", repo, "--setup", "true"]);
  // The set-up command may make the program, so the run is accepted, and then fails with the program's name.
  const run = await fleet.json(["run", "--project", "app", "--tag", KEY, "--wait", "--", KEY], 1, { env });
  expect(run.detail).toBeTruthy();
  const plain = await fleet.json(["run", "--name", `pay-${KEY}`, "--wait", "--", "echo", KEY], 0, { env });
  await until("both are told", () => read(fleet.file("told")).includes(plain.id));
  expect(read(fleet.file("told"))).toMatch(/"tags":\["\[redacted\]"\].*pay-\[redacted\]/s);
  expect(read(fleet.file("told"))).not.toContain(KEY);
});

test("a public page has no key from a run's command, output or diff, while it is open or after", async () => {
  const fleet = await startFleet({ config: { web: { public_projects: ["app"] } } });
  const repo = fleet.repo();
  writeFiles(repo, { ".env": `DB_PASSWORD=${COPIED}\n` });
  await fleet.ok(["project", "add", "app", repo, "--copy", ".env"]);
  const script = `cp .env debug.txt; echo "a $PRINTED_TOKEN b $WARDEN_TOKEN"; ${awaitFile(fleet.file("go"))} # ${KEY}`;
  const { id } = await fleet.json(["run", "--project", "app", "--", "sh", "-c", script], 0, { env });
  const exact = await until("it has printed", () => fleet.logs(id));
  expect(exact).toContain(PRINTED);

  const visit = async (route: string): Promise<string> =>
    (await fetch(`${fleet.daemon.url}/api/v1/${route}`)).text();
  async function expectNoKey(): Promise<void> {
    const starred = exact.replace(/\S{8,}/g, (secret: string) => "*".repeat(secret.length));
    expect(await visit(`runs/${id}/logs`)).toBe(starred);
    expect(await visit(`runs/${id}/logs?tail=1`)).toBe(starred);
    expect(await visit(`runs/${id}/logs?offset=5`)).toBe(starred.slice(5));
    for (const route of ["runs", `runs/${id}`]) expect(await visit(route)).toContain('done # [redacted]"');
    for (const route of ["diff", "diff?json=true"])
      expect(await visit(`runs/${id}/${route}`)).toContain("+DB_PASSWORD=[redacted]");
    const events = await visit(`runs/${id}/events`);
    expect(JSON.parse(events).events[0]).toMatchObject({ seq: 1, data: { state: "queued" } });
    expect(events).not.toContain("dummy-");
    expect(JSON.parse(await visit(`runs?search=${KEY}`)).runs).toEqual([]);
  }
  await expectNoKey();
  const followed = visit(`runs/${id}/logs?follow=true`);
  fleet.touch("go");
  await fleet.closed(id);
  expect(await followed).toMatch(/^a \*+ b \*+\n$/);
  await fleet.stop();
  await fleet.start();
  await expectNoKey();

  expect((await fleet.show(id)).command.at(-1)).toContain(KEY);
  expect(filesIn(fleet.data).filter((file) => read(file).includes(UNUSED))).toEqual([]);
});
