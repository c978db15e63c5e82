// Writes until it is killed, and prints each write once it is acknowledged.
import fs from "node:fs";
import { openAt, TINY } from "@warden/store/testing";
import { liveThrough } from "../workload.ts";

const [root, round] = process.argv.slice(2);
const store = await openAt(root, TINY);
for (const lane of [0, 1, 2]) {
  void (async () => {
    for (let n = 0; ; n++)
      await liveThrough(store, `${round}-${lane}-${n}`, (ack) => fs.writeSync(1, `${ack}\n`));
  })();
}
