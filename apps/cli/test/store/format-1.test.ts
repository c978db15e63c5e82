import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { Fleet, read } from "@warden/test-kit";
import { expect, test } from "vitest";

// The fixture is what format 1 wrote. Never write it again: a later format gets a fixture of its own.
const FIXTURE = fileURLToPath(new URL("../fixtures/format-1", import.meta.url));

test("a data directory in format 1 opens whole, and takes new work", async () => {
  const fleet = new Fleet();
  fs.cpSync(`${FIXTURE}/data`, fleet.data, { recursive: true });
  expect((await fleet.json(["repair", "agents", "--dry-run"])).healthy).toBe(true);
  await fleet.start();

  for (const [route, reply] of Object.entries(JSON.parse(read(`${FIXTURE}/replies.json`)))) {
    expect(await fleet.get(`/api/v1/${route}`), route).toMatchObject(reply);
  }
  const { runs } = await fleet.get("/api/v1/runs");
  const { projects } = await fleet.get("/api/v1/projects");
  expect(runs).toMatchObject(runs.map(() => ({ network: "open", allow_hosts: [] })));
  expect(projects).toMatchObject([{ network: null, allow_hosts: [] }]);
  expect(await fleet.logs("archived")).toBe("from the archive\n");
  expect(await fleet.logs("failed")).toBe("went wrong\n");

  await fleet.ok(["queue", "resume"]);
  expect((await fleet.closed("queued")).state).toBe("succeeded");
  expect(await fleet.logs("queued")).toBe("kept for later\n");
  expect((await fleet.json(["doctor"])).healthy).toBe(true);
});
