import fs from "node:fs";
import { CAN_MOUNT_IMAGES, Fleet, mountExt4, read } from "@warden/test-kit";
import { expect, test } from "vitest";

test.runIf(CAN_MOUNT_IMAGES)("a power cut takes what was not synced, and leaves the record", async () => {
  const fleet = new Fleet();
  const disk = mountExt4(fleet.data);
  await fleet.start();
  const { id } = await fleet.closed(await fleet.sh("true"));
  fs.writeFileSync(fleet.inData("unsynced"), "lost");
  await fleet.reboot(disk.cutPower);
  expect(read(fleet.inData("unsynced"))).toBe("");
  expect((await fleet.show(id)).state).toBe("succeeded");
});
