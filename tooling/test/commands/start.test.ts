import fs from "node:fs";
import { expect, test } from "vitest";
import { scratchDir, until } from "../../test-kit/src/index.ts";
import { makeCheckout } from "./checkout.ts";

test("warden gets the caller's arguments, input, directory and environment, and stdout to itself", async () => {
  const { root, env, launch } = makeCheckout(`
    import { text } from "node:stream/consumers";
    const input = await text(process.stdin);
    console.log(JSON.stringify({ args: process.argv.slice(2), input, cwd: process.cwd(), env: process.env }));
    process.exitCode = 7;`);
  const cwd = scratchDir();
  const args = ["run", "it's $HOME", "", "--", "--json"];

  const { code, stdout } = await launch(["npm", "--prefix", root, "start", "--", ...args], {
    cwd,
    input: "in",
  }).result;

  const seen = JSON.parse(stdout);
  expect(code).toBe(7);
  expect(seen).toMatchObject({ args, input: "in", cwd, env: { ...env, PWD: cwd } });
  expect(Object.keys(seen.env).filter((name) => /^(npm_|INIT_CWD|NODE|TURBO)/.test(name))).toEqual([]);
});

test("does only what is stale, and is silent when nothing is", async () => {
  const { root, write, start, takeCalls } = makeCheckout('console.log("one")');
  await start();
  expect(takeCalls()).toEqual(["install", "build"]);

  write({ "apps/cli/test/a.test.ts": "" });
  expect(await start()).toMatchObject({ code: 0, stdout: "one\n", stderr: "" });
  expect(takeCalls()).toEqual([]);

  write({ "apps/cli/src/main.js": 'console.log("two")' });
  expect(await start()).toMatchObject({ stdout: "two\n" });
  fs.rmSync(`${root}/apps/cli/dist`, { recursive: true });
  expect(await start()).toMatchObject({ stdout: "two\n" });
  expect(takeCalls()).toEqual(["build", "build"]);

  write({ "pnpm-lock.yaml": "changed" });
  await start();
  expect(takeCalls()).toEqual(["install", "build"]);
});

test("another Node major recompiles the native module", async () => {
  const { write, start, launch, takeCalls } = makeCheckout();
  await start();
  takeCalls();
  write({
    "node_modules/fs-ext/index.js": 'throw new Error("NODE_MODULE_VERSION")',
    "other-node.cjs": 'Object.defineProperty(process.versions, "modules", { value: "1" })',
  });
  const { code } = await launch([process.execPath, "-r", "./other-node.cjs", "tooling/main.mjs", "start"])
    .result;
  expect([code, takeCalls()]).toEqual([0, ["install", "rebuild"]]);
});

test("a failed build runs no old warden, and is tried again", async () => {
  const { root, write, start } = makeCheckout('console.log("old")');
  await start();
  write({ "apps/cli/src/main.js": 'console.log("new")', fail: "build" });
  expect(await start()).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("warden: could not build warden\nnext step: "),
  });
  fs.rmSync(`${root}/fail`);
  expect(await start()).toMatchObject({ code: 0, stdout: "new\n" });
});

test("several at once set up once, past the claim of a killed one", async () => {
  const { write, start, launch, takeCalls } = makeCheckout('console.log("ran")');
  const dead = launch([process.execPath, "--version"]);
  await dead.result;
  write({ [`.setup/claims/${dead.child.pid}`]: "" });
  const results = await Promise.all([start(), start(), start(), start()]);
  expect(results.map(({ stdout }) => stdout)).toEqual(Array(4).fill("ran\n"));
  expect(takeCalls()).toEqual(["install", "build"]);
});

test("a signal to npm reaches warden", async () => {
  const { root, launch } = makeCheckout(`
    import fs from "node:fs";
    process.on("SIGTERM", () => process.exit(42));
    fs.writeFileSync("ready", "");
    setTimeout(() => {}, 100_000);`);
  const { child, result } = launch(["npm", "start"]);
  await until("warden is ready", () => fs.existsSync(`${root}/ready`));
  child.kill("SIGTERM");
  expect(await result).toMatchObject({ code: 42 });
});
