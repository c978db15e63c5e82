import { createHash } from "node:crypto";
import { locateDataDir } from "@warden/base/data-dir";
import { openStore } from "@warden/store";
import { scratchDir } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";
import { Dispatcher } from "../../../src/admission/dispatch/dispatcher.ts";
import { Fleet } from "../../../src/runs/fleet.ts";
import { enter } from "../../../src/runs/transitions.ts";

const hash = (text: string): string => createHash("sha256").update(text).digest("base64url");

// The keys are spelled out because they are on disk, and a later version must find them.
test("a stored key finds its run, and a controller's keys are apart from a caller's", async () => {
  const store = await openStore({ dataDir: locateDataDir(scratchDir()) });
  onTestFinished(() => store.close());
  const fleet = await Fleet.load(store);
  for (const [id, key] of Object.entries({ called: '[null,"7"]', fired: '["schedule:a","7"]' })) {
    const idempotency = { key: hash(key), request: hash('[{"name":"first","env":[]}]') };
    const internal = { rev: 1, position: id, history: [], idempotency };
    const record = { id, name: null, tags: [], project: null, ended_at: null, internal };
    await fleet.add([enter(record, "queued", { time: "2030-01-01" })]);
  }
  // With no room for another run, a request that is taken for a new one is refused as too many.
  const dispatcher = new Dispatcher(null, fleet, store, null, null, null, null, null, null, 2);
  const ask = (name: string, owner?: string): Promise<string> =>
    dispatcher.dispatch({ specs: [{ name }], idempotencyKey: "7", owner }).then(
      ([run]) => run.id,
      ({ code }) => code,
    );

  expect([await ask("first"), await ask("second")]).toEqual(["called", "conflict"]);
  expect([await ask("first", "schedule:a"), await ask("second", "schedule:a")]).toEqual(["fired", "fired"]);
  expect(await ask("first", "schedule:b")).toBe("too_many");
});
