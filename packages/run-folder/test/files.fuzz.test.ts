import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { readLines, streamLines } from "@warden/files";
import { scratchDir } from "@warden/test-kit";
import { anyText, cutting, holds, mutatedBytes, mutatedJson } from "@warden/test-kit/fuzz";
import fc from "fast-check";
import { expect, test } from "vitest";
import { collect } from "../src/archive/byte-source.ts";
import { streamedTailOffset } from "../src/archive/streamed-tail.ts";
import { encodeTar, readTar } from "../src/archive/tar.ts";
import { attemptFolder, readStatus, runFolder, tailOffset } from "../src/index.ts";

function tarOf(files) {
  const members = files.map(([path, content]) => ({
    header: { path, size: content.length, type: "File", mode: 0o600, mtime: new Date(0) },
    read: () => [content],
  }));
  return collect(encodeTar(members));
}

async function filesIn(file, bytes) {
  fs.writeFileSync(file, bytes);
  const files = [];
  for await (const { header, read } of readTar(file)) files.push([header.path, await collect(read())]);
  return files;
}

test("files of any name and size come back from a bundle", () => {
  const file = path.join(scratchDir(), "day.tar");
  const part = fc
    .tuple(anyText, fc.nat(120))
    .map(([text, more]) => `f${text.replace(/[\0/]/g, "")}${"x".repeat(more)}`);
  const name = fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => ["r1", ...parts].join("/"));
  const content = fc
    .oneof(fc.nat(1100), fc.constantFrom(511, 512, 513))
    .map((size) => Buffer.alloc(size, "ab\0"));
  const property = fc.asyncProperty(fc.array(fc.tuple(name, content), { maxLength: 4 }), async (files) => {
    expect(await filesIn(file, await tarOf(files))).toEqual(files);
  });
  return holds(property, 20);
});

// A plain tar has no checksum over a file's content, so only its list of files can be vouched for.
test.each([
  ["day.tar", (bytes) => bytes, (files) => files.map(([path, { length }]) => [path, length])],
  ["day.tar.gz", gzipSync, (files) => files],
])("a damaged %s is called so, or reads the same: never shorter", async (name, pack, vouched) => {
  const file = path.join(scratchDir(), name);
  const files = ["run.json", "output.log", "attempt-1/exit"].map((name) => [`r1/${name}`, Buffer.from(name)]);
  const property = fc.asyncProperty(mutatedBytes(pack(await tarOf(files))), (bytes) =>
    filesIn(file, bytes).then(
      (read) => void expect(vouched(read)).toEqual(vouched(files)),
      (error) => void expect(error.message).toContain(`${file} is damaged`),
    ),
  );
  await holds(property, 40);
});

/** Each chunk overwrites the one before it. */
async function* inOneBuffer(chunks, size) {
  const buffer = Buffer.alloc(size);
  for await (const chunk of chunks) yield buffer.subarray(0, Buffer.from(chunk).copy(buffer.fill(0)));
}

test("lines and tails are the same from a file as from chunks of any size", () => {
  const run = runFolder(scratchDir(), "r1");
  fs.mkdirSync(run.dir);
  const property = fc.asyncProperty(fc.array(anyText), cutting, fc.nat(12), async (texts, cut, count) => {
    const text = texts.join("\n");
    const bytes = Buffer.from(text);
    fs.writeFileSync(run.output, bytes);
    const streamed = [];
    for await (const lines of streamLines(inOneBuffer(cut(bytes), bytes.length), 0)) streamed.push(...lines);
    expect(streamed.map((line) => line.text)).toEqual(text.split("\n").slice(0, -1));
    expect(readLines(run.output, 0)).toEqual(streamed);

    const tail = count === 0 ? [] : (text.match(/[^\n]*\n|[^\n]+/g) ?? []).slice(-count);
    const offset = bytes.length - Buffer.byteLength(tail.join(""));
    expect(await tailOffset(run, count)).toBe(offset);
    expect(await streamedTailOffset((start) => cut(bytes.subarray(start)), count)).toBe(offset);
  });
  return holds(property, 60);
});

test("no cost is read from a runner's status that is below zero, or no number", () => {
  const attempt = attemptFolder(runFolder(scratchDir(), "r1"), 1);
  fs.mkdirSync(attempt.dir, { recursive: true });
  const status = {
    ...{ activity: "working", question: null, costUsd: 0.5, costByDay: { "2030-01-31": 0.5 }, ranMs: 900 },
    ...{ sessionId: "s", model: "m", summary: null, denials: [], outcome: { failure: null, exitCode: 0 } },
  };
  const read = (bytes) => {
    fs.writeFileSync(attempt.status, bytes);
    return readStatus(attempt);
  };
  expect(read(JSON.stringify(status))).toMatchObject(status);
  const mutated = fc.oneof(mutatedBytes(JSON.stringify(status)), mutatedJson(status).map(JSON.stringify));
  const property = fc.property(mutated, (bytes) => {
    const { costUsd = null, costByDay = {} } = read(bytes) ?? {};
    return [costUsd ?? 0, ...Object.values(costByDay)].every((each) => Number.isFinite(each) && each >= 0);
  });
  holds(property, 200);
});
