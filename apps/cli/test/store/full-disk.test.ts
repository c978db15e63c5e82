import fs from "node:fs";
import { awaitFile, Fleet, isAlive, onSmallDisk, until } from "@warden/test-kit";
import { expect, test } from "vitest";

test("a full disk gives errors, loses nothing, and the daemon works again once there is room", async () => {
  const fleet = new Fleet();
  await onSmallDisk(fleet);
  await fleet.start();
  const ending = await fleet.running(await fleet.sh(`${awaitFile("go")}; touch ended; exit 4`));
  const doomed = await fleet.running(await fleet.sh("sleep 300"));
  const filler = fleet.inData("filler");
  expect(() => fs.writeFileSync(filler, Buffer.alloc(16 << 20))).toThrow("ENOSPC");

  const refused = await fleet.spawn(["run", "--", "touch", "refused"]).done;
  expect(refused.code).toBe(1);
  expect(refused.stderr).toMatch(/^warden: .*(full|space).*\nnext step: .+\n$/);
  await fleet.check("disk", "fail");
  expect((await fleet.json(["ls"])).total).toBe(2);
  fleet.touch("go");
  await until("its work ends", () => fs.existsSync(fleet.file("ended")));
  expect((await fleet.expect(1, ["cancel", doomed.id])).stderr).toContain(
    "is stopped, but its record cannot say so yet",
  );
  expect(isAlive(doomed.pid)).toBe(false);

  fs.rmSync(filler);
  expect(await fleet.closed(ending.id)).toMatchObject({ state: "failed", exit_code: 4 });
  expect((await fleet.closed(doomed.id)).state).toBe("cancelled");
  await fleet.ok(["run", "--wait", "--", "true"]);
  expect(fs.existsSync(fleet.file("refused"))).toBe(false);
  await fleet.ok(["daemon", "restart"]);
  expect((await fleet.json(["ls"])).total).toBe(3);
});
