import fs from "node:fs";
import { Fleet, installCopy, onSmallDisk } from "@warden/test-kit";
import { expect, test } from "vitest";

const TIMED = { timeout: "1h" };

test("a daemon on a disk that is mounted noexec needs none of the package's files", async () => {
  const fleet = new Fleet();
  const root = installCopy(fleet);
  await onSmallDisk(fleet, { megabytes: 400, noexec: true });
  await fleet.start();
  fs.rmSync(root, { recursive: true });
  expect((await fleet.closed(await fleet.sh("true", TIMED))).state).toBe("succeeded");
  expect((await fleet.health()).checks.map(({ name }) => name)).not.toContain("installation");
  installCopy(fleet);
});

test("a daemon that has no room for a copy holds its runs through an install, and the next one starts them", async () => {
  const fleet = new Fleet();
  const root = installCopy(fleet);
  await onSmallDisk(fleet, { megabytes: 100 });
  await fleet.start();
  expect((await fleet.check("installation", "warn")).detail).toContain("nearly full");
  expect((await fleet.closed(await fleet.sh("true", TIMED))).state).toBe("succeeded");

  fs.rmSync(root, { recursive: true });
  const held = await fleet.sh("echo ran", TIMED);
  expect((await fleet.check("daemon", "warn")).detail).toContain("has been replaced");
  installCopy(fleet, { version: "99.0.0" });
  expect((await fleet.check("installation", "fail")).next_step).toContain("warden daemon restart");
  expect((await fleet.show(held)).state).toBe("starting");

  fleet.daemon = JSON.parse((await fleet.ok(["daemon", "restart", "--json"])).stdout);
  expect(await fleet.closed(held)).toMatchObject({ state: "succeeded", attempt: 1 });
  expect(await fleet.logs(held)).toBe("ran\n");
});
