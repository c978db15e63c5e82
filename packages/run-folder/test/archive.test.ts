import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fingerprint, scratchDir } from "@warden/test-kit";
import { expect, onTestFinished, test, vi } from "vitest";
import { collect } from "../src/archive/byte-source.ts";
import { streamedTailOffset } from "../src/archive/streamed-tail.ts";
import { archiveDay, bundleOf, RunFiles } from "../src/index.ts";

const DAY = "2026-01-05";

function setUp(contents) {
  const dir = scratchDir();
  const tiers = { runs: path.join(dir, "runs"), archive: path.join(dir, "archive") };
  const at = (name) => path.join(tiers.runs, name);
  for (const [name, content] of Object.entries(contents)) {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), content);
  }
  const skipped = [];
  const job = {
    day: DAY,
    signal: new AbortController().signal,
    async prepare() {},
    onSkip: (id) => skipped.push(id),
  };
  const archive = (ids, compress = false) => archiveDay(tiers, { ...job, ids, compress });
  const files = new RunFiles(tiers, { id: "a", ended_at: `${DAY}T12:00:00.000Z` });
  const text = async (name) => (await collect(files.read(at(name)))).toString();
  return { dir, tiers, at, skipped, archive, files, text };
}

/** Runs `act` when a bundle's draft has been written, and is about to be read back. */
function onceWritten(act) {
  const { open } = fs.promises;
  const spy = vi.spyOn(fs.promises, "open").mockImplementation((file, ...rest) => {
    if (file.endsWith(".draft")) act(file);
    return open(file, ...rest);
  });
  onTestFinished(() => spy.mockRestore());
}

test("odd names come back, to warden and to tar; a link is not followed and a pipe is passed over", async () => {
  const names = [
    `a/${"deep/".repeat(60)}x`,
    `a/${"long".repeat(50)}`,
    `a/${"d".repeat(120)}/é 🦊`,
    "a/empty",
  ];
  const contents = Object.fromEntries(names.map((name) => [name, name === "a/empty" ? "" : name]));
  const { dir, tiers, at, archive, files, text } = setUp(contents);
  const before = fingerprint(tiers.runs);
  fs.writeFileSync(path.join(dir, "outside"), "private words");
  fs.symlinkSync(path.join(dir, "outside"), at("a/link"));
  execFileSync("mkfifo", [at("a/pipe")]);
  await expect(text("a/link")).rejects.toThrow("ELOOP");

  const { file } = await archive(["a"]);
  expect(fs.readFileSync(file, "utf8")).not.toContain("private words");
  await archive([], true);
  for (const name of names)
    expect([await files.has(at(name)), await text(name)]).toEqual([true, contents[name]]);
  expect(await files.has(at("a/link"))).toBe(false);
  execFileSync("tar", ["-xzf", `${file}.gz`, "-C", tiers.runs]);
  expect(fingerprint(tiers.runs)).toEqual(before);
});

test("a bundle that does not read back as written is dropped, and the originals stay", async () => {
  const { tiers, archive, text } = setUp({ "a/output.log": "precious" });
  onceWritten((draft) =>
    fs.writeFileSync(draft, fs.readFileSync(draft, "latin1").replace("precious", "prXcious"), "latin1"),
  );
  await expect(archive(["a"])).rejects.toThrow("did not read back as it was written");
  expect([fs.readdirSync(tiers.archive), await text("a/output.log")]).toEqual([[], "precious"]);
});

test("a folder that grows while it is bundled is kept, and the next pass takes all of it", async () => {
  const { tiers, at, skipped, archive, text } = setUp({ "a/output.log": "one", "b/output.log": "other" });
  onceWritten(() => fs.writeFileSync(at("a/output.log"), "one two"));
  expect(await archive(["a", "b"])).toMatchObject({ runs: 1 });
  vi.restoreAllMocks();
  expect(skipped).toEqual(["a"]);
  await archive(["a"]);
  expect([fs.readdirSync(tiers.runs), await text("a/output.log")]).toEqual([[], "one two"]);
});

test.each([
  ["cut between two members", false, (bytes) => bytes.subarray(0, 1024)],
  ["cut within a member", false, (bytes) => bytes.subarray(0, 2000)],
  ["with a wiped header", false, (bytes) => bytes.fill(0, 1024, 1536)],
  ["with a changed header", false, (bytes) => bytes.fill(1, 1030, 1031)],
  ["compressed and cut", true, (bytes) => bytes.subarray(0, 60)],
])(
  "a bundle %s is an error, never a shorter one, and is not written over",
  async (_name, compress, damage) => {
    const { tiers, archive, text } = setUp({
      "a/events": "e",
      "a/output.log": "x".repeat(5000),
      "b/output.log": "late",
    });
    await archive(["a"], compress);
    const file = bundleOf(tiers, DAY)[compress ? "compressed" : "plain"];
    fs.writeFileSync(file, damage(fs.readFileSync(file)));
    const before = [fingerprint(tiers.archive), fingerprint(tiers.runs)];
    await expect(text("a/output.log")).rejects.toThrow(`${file} is damaged`);
    await expect(archive(["b"])).rejects.toThrow(`${file} is damaged`);
    expect([fingerprint(tiers.archive), fingerprint(tiers.runs)]).toEqual(before);
  },
);

test("the last lines are found however the bytes are cut up", async () => {
  for (const text of ["", "\n", "a", "a\n", "\n\n\n", "ab\ncd\n\nef", "ab\ncd\nef\n"]) {
    const all = text.match(/[^\n]*\n|[^\n]+/g) ?? [];
    for (const size of [1, 2, 3, 100]) {
      async function* read(start) {
        for (let at = start; at < text.length; at += size) yield Buffer.from(text.slice(at, at + size));
      }
      for (let count = 0; count < 6; count++)
        expect(text.slice(await streamedTailOffset(read, count))).toBe(
          count ? all.slice(-count).join("") : "",
        );
    }
  }
});
