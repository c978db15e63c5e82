import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { expect, test } from "vitest";
import { createPlace, shell, startRunner } from "../support/runner.ts";

test("keeps exact bytes from both streams, in order, and the exit code", async () => {
  const place = createPlace();
  const bytes = randomBytes(1_000_000);
  fs.writeFileSync(`${place.cwd}/bytes`, bytes);
  const run = startRunner(shell("cat - bytes; printf a >&2; printf b; exit 3"), { place });
  expect((await run.ended()).outcome).toEqual({
    failure: { reason: "exit_code", detail: "it exited with code 3" },
    exitCode: 3,
  });
  expect(fs.readFileSync(place.run.output).equals(Buffer.concat([bytes, Buffer.from("ab")]))).toBe(true);
});

test("passes on the environment exactly", async () => {
  const run = startRunner({ kind: "command", argv: ["env"] }, { env: { "a-b": "$x 'y'" } });
  expect(await run.ended()).toMatchObject({ costUsd: null, outcome: { failure: null, exitCode: 0 } });
  const lines = run.output().trim().split("\n");
  expect(lines.map((line) => line.split("=")[0]).sort()).toEqual([
    "HOME",
    "PATH",
    "PWD",
    "TMPDIR",
    "WARDEN_MARK",
    "a-b",
  ]);
  expect(lines).toContain("a-b=$x 'y'");
});

test("the work has its own umask, and the runner's files stay private", async () => {
  const run = startRunner(shell("touch made"), { umask: 0o002 });
  await run.ended();
  const modes = [run.file("made"), run.folder.status, run.folder.run.output].map(
    (file) => fs.statSync(file).mode & 0o777,
  );
  expect(modes).toEqual([0o664, 0o600, 0o600]);
});

test("names the signal that killed it", async () => {
  expect((await startRunner(shell("kill -KILL $$")).ended()).outcome).toEqual({
    failure: { reason: "exit_code", detail: "it was killed by SIGKILL" },
    exitCode: 137,
  });
});

test.each([
  [["no-such-program"], {}, "no-such-program is not on PATH"],
  [["/etc/passwd"], {}, "/etc/passwd is not executable"],
  [["true"], { cwd: "/no/such/folder" }, "the directory /no/such/folder does not exist"],
  [["true", "x".repeat(3_000_000)], {}, "the arguments or the environment of true are too long"],
])("says why it cannot start (%#)", async (argv, options, detail) => {
  const run = startRunner({ kind: "command", argv }, options);
  expect((await run.ended()).outcome).toEqual({
    failure: { reason: "spawn_failed", detail },
    exitCode: null,
  });
  expect(run.output()).toBe("");
});
