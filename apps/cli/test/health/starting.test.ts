import fs from "node:fs";
import { Fleet, until } from "@warden/test-kit";
import { freePort } from "@warden/test-kit/backends";
import { expect, test } from "vitest";

test("while the store is verified, doctor and the probes answer, and say so", async () => {
  const addr = `127.0.0.1:${await freePort()}`;
  const fleet = new Fleet({ config: { addr } });
  await fleet.start();
  await fleet.stop();
  const [held, go, script] = ["held", "go", "hold.cjs"].map((name) => fleet.file(name));
  fs.writeFileSync(
    script,
    `const fs = require("node:fs");
    if (process.argv[1].endsWith("verifier.js")) {
      fs.writeFileSync(${JSON.stringify(held)}, "");
      while (!fs.existsSync(${JSON.stringify(go)})) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    }`,
  );
  const starting = fleet.ok(["daemon", "start"], { env: { NODE_OPTIONS: `--require ${script}` } });
  await until("the verifier has begun", () => fs.existsSync(held));

  const alive = async () => (await fetch(`http://${addr}/healthz`)).json();
  expect(await alive()).toEqual({ ok: true, verifying: "verifying the store" });
  expect((await fetch(`http://${addr}/readyz`)).status).toBe(503);
  expect((await fleet.json(["doctor"], 1)).checks.slice(0, 2)).toMatchObject([
    { name: "daemon", status: "fail", detail: "it is starting: verifying the store" },
    { name: "agent store", status: "warn" },
  ]);

  fs.writeFileSync(go, "");
  await starting;
  expect(await alive()).toEqual({ ok: true });
  expect(fs.existsSync(fleet.inData("starting"))).toBe(false);
});
