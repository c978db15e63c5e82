import { awaitFile, until } from "@warden/test-kit";
import { withOrigin } from "./support.ts";

/** Three changes that are ready, of which two conflict, and one that was blocked in its queue. */
export async function withChanges(options = {}) {
  const fixture = await withOrigin({}, options);
  const { fleet, ran, changeOf } = fixture;
  const [left, right, docs, broken] = await Promise.all([
    ran("echo left > a.txt", { name: "left", tag: "try" }),
    ran("echo right > a.txt", { name: "right", tag: "try" }),
    ran("echo words > docs.txt", { name: "docs", title: "Say <b>more</b>" }),
    ran("touch broken", { name: "broken" }),
  ]);
  const becomes = (run, state) =>
    until(`${run.name} is ${state}`, async () => (await changeOf(run)).state === state);
  await fleet.api("/api/v1/landings", { body: { runs: [broken.id], check: "test ! -e broken" } });
  await becomes(broken, "blocked");

  /** Keeps a change in its queue until the file `go` is there. */
  const holdInQueue = (run) =>
    fleet.api("/api/v1/landings", { body: { runs: [run.id], check: awaitFile(fleet.file("go")) } });
  return { ...fixture, left, right, docs, broken, becomes, holdInQueue };
}
