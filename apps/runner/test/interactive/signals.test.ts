import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { read, scratchDir } from "@warden/test-kit";
import { expect, test } from "vitest";
import { Signals } from "../../src/interactive/signals.ts";

test("only plain files in the folder are signals, a malformed one is kept, and a reply follows no link", () => {
  const [dir, outside] = [scratchDir(), path.join(scratchDir(), "outside")];
  const file = (name) => path.join(dir, name);
  const signals = new Signals(dir);
  fs.writeFileSync(outside, "private");
  fs.symlinkSync(outside, file("signal.link"));
  execFileSync("mkfifo", [file("signal.pipe")]);
  fs.writeFileSync(file("signal.broken"), "{not json");
  fs.symlinkSync(outside, file("signal.broken.reply"));
  const names = [
    "signal.link",
    "signal.pipe",
    "signal.missing",
    path.relative(dir, outside),
    "signal.broken",
  ];
  fs.appendFileSync(file("signals"), `${names.map((name) => `${name} hook\n`).join("")}signal.half`);

  const taken = signals.take();
  expect(taken.map(({ payload }) => payload)).toEqual(["", "{not json"]);
  expect(taken[1].reply({ allow: true })).toBe(false);
  expect(read(outside)).toBe("private");

  fs.writeFileSync(file("signal.half"), "1");
  fs.appendFileSync(file("signals"), " status\n");
  expect(signals.take()).toMatchObject([{ kind: "status", payload: 1 }]);
  signals.close();
});
