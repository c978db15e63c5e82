import { locateDataDir } from "@warden/base/data-dir";
import { openStore } from "@warden/store";
import { startFleet } from "@warden/test-kit";
import { expect, test } from "vitest";
import { Fleet } from "../../src/runs/fleet.ts";

test("an archived run gains events with no gap, each with its change and its entry in the feed", async () => {
  const installation = await startFleet();
  const { id } = await installation.closed(await installation.sh("true"));
  const before = await installation.events(id);
  expect((await installation.json(["archive", "--as-of", "2999-01-01"])).bundles).toHaveLength(1);
  await installation.stop();

  const store = await openStore({ dataDir: locateDataDir(installation.data) });
  const fleet = await Fleet.load(store);
  const warn = (text) =>
    fleet.amendClosed(id, (run) => ({ ...run, warnings: [...run.warnings, text] }), {
      type: "note",
      actor: "tester",
      data: { text },
    });
  await Promise.all(["one", "two"].map(warn)).finally(() => store.close());

  await installation.start();
  const gained = ["one", "two"].map((text) => ({ type: "note", data: { text } }));
  const events = await installation.events(id);
  expect(events).toMatchObject([...before, ...gained]);
  expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 1));
  expect((await installation.get(`/api/v1/runs/${id}/events?after=${before.length + 1}`)).events).toEqual(
    events.slice(-1),
  );
  expect((await installation.show(id)).warnings).toEqual(["one", "two"]);
  expect((await installation.get("/api/v1/feed")).entries.slice(-2)).toMatchObject(gained);
});
