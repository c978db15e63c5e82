import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { ROOT } from "../../lib/root.mjs";
import { writeFiles } from "../project.ts";

const UNITS = "apps/cli apps/web apps/daemon packages/client packages/store packages/locking".split(" ");
const CLI = "apps/cli/src/a.ts";
const ENTRY = "apps/cli/src/entries/daemon.ts";
const TO_STORE = "apps/cli must go through the client, but reaches packages/store";

const SOUND = {
  ...Object.fromEntries(
    UNITS.map((unit) => [`${unit}/package.json`, JSON.stringify({ name: `@warden/${unit.split("/")[1]}` })]),
  ),
  "apps/daemon/src/app/main.ts": 'import "@warden/store"; import "@warden/client";',
  "apps/cli/src/main.ts": 'import "@warden/client"; // import "@warden/store"',
  "apps/cli/test/damage.test.ts": 'import "@warden/store";',
  [ENTRY]: 'import "@warden/daemon/main";',
};

function check(files) {
  const args = [`${ROOT}/tooling/checks/boundaries/main.mjs`, writeFiles({ ...SOUND, ...files })];
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  return { status, stderr };
}

test("a sound project passes", () => {
  expect(check({})).toEqual({ status: 0, stderr: "" });
});

test.each([
  [CLI, 'import { open } from "@warden/store";', TO_STORE],
  [CLI, 'import type { Store } from "@warden/store/src/store.ts";', TO_STORE],
  [CLI, 'type Store = import("@warden/store").Store;', TO_STORE],
  [CLI, 'export * from "../../../packages/store/src/index.ts";', TO_STORE],
  [CLI, 'export { open } from "../../daemon/node_modules/@warden/store";', TO_STORE],
  [CLI, "await import(`@warden/store`);", TO_STORE],
  [CLI, 'const load = createRequire(import.meta.url); load("@warden/store");', TO_STORE],
  [CLI, 'await import("@warden/" + name);', "an import of a computed name cannot be checked"],
  [
    CLI,
    'import "@warden/daemon";',
    "apps/cli must go through the client, but reaches apps/daemon -> packages/store",
  ],
  [CLI, 'import "./entries/daemon.ts";', `an entry point is started as a process, never imported (${ENTRY})`],
  [CLI, 'import "@warden/test-kit";', "the product may not import tests or tooling (tooling/test-kit)"],
  [ENTRY, 'import "@warden/store";', "an entry point may import only another app, not packages/store"],
  [
    "apps/web/src/a.tsx",
    'import "@warden/locking"; <p />;',
    "apps/web must go through the client, but reaches packages/locking",
  ],
  ["packages/locking/src/a.ts", 'import "@warden/daemon";', "a package may not import an app (apps/daemon)"],
])("%s may not say %s", (file, text, problem) => {
  expect(check({ [file]: `\n${text}` })).toEqual({ status: 1, stderr: `${file}:2: ${problem}\n` });
});

test("an import through another package is named with its chain", () => {
  expect(check({ "packages/client/src/a.ts": 'import "@warden/store";' })).toEqual({
    status: 1,
    stderr:
      "apps/cli/src/main.ts:1: apps/cli must go through the client, but reaches packages/client -> packages/store\n",
  });
});

test.each([
  [
    { "runs/a.ts": 'import type { B } from "../api/b.ts";' },
    "the layer runs may not import api, which is built on it",
  ],
  [{ "helpers/a.ts": 'import "../runs/b.ts";' }, "apps/daemon/src/helpers is in none of the daemon's layers"],
  [
    {
      "ops/a/a.ts": 'import "../b/b.ts";',
      "ops/b/b.ts": 'import "../c.ts";',
      "ops/c.ts": 'export * from "./a/a.ts";',
    },
    "these folders import each other: ops/a -> ops/b -> ops -> ops/a",
  ],
])("the daemon's folders may not say %j", (sources, problem) => {
  const files = Object.entries(sources).map(([file, text]) => [`apps/daemon/src/${file}`, text]);
  const { status, stderr } = check(Object.fromEntries(files));
  expect([status, stderr]).toEqual([1, expect.stringContaining(`${files[0][0]}:1: ${problem}\n`)]);
});
