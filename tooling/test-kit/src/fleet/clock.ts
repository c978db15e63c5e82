import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** A clock that a test can set, for the Node processes that are started with `env`. It runs on from where it is put. */
export function settableClock(fleet) {
  const [offset, preload] = [fleet.file("clock-offset"), fleet.file("clock.cjs")];
  fs.writeFileSync(
    preload,
    `const fs = require("node:fs");
const RealDate = Date;
const now = () => RealDate.now() + Number(fs.readFileSync(${JSON.stringify(offset)}, "utf8"));
globalThis.Date = new Proxy(RealDate, {
  construct: (_, args) => new RealDate(...(args.length > 0 ? args : [now()])),
  get: (_, key) => (key === "now" ? now : RealDate[key]),
});`,
  );
  function set(time) {
    fs.writeFileSync(`${offset}.tmp`, String(new Date(time).getTime() - Date.now()));
    fs.renameSync(`${offset}.tmp`, offset);
  }
  set(Date.now());
  return { set, env: { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` } };
}

/** A budget begins afresh at midnight, which must not come in the middle of a test. */
export async function clearOfMidnight() {
  const leftMs = new Date().setUTCHours(24, 0, 0, 0) - Date.now();
  if (leftMs < 45_000) await sleep(leftMs);
}
