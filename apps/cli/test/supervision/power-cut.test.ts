import { execFileSync } from "node:child_process";
import fs from "node:fs";
import {
  awaitFile,
  CAN_MOUNT_IMAGES,
  Fleet,
  killProcessesUnder,
  lines,
  mountExt4,
  read,
  signal,
  until,
  untilGone,
  writeScript,
} from "@warden/test-kit";
import { expect, test } from "vitest";

const TEXT = JSON.stringify({
  type: "assistant",
  message: { content: [{ type: "text", text: "Working." }] },
});
const RESULT = JSON.stringify({ type: "result", subtype: "success", is_error: false, result: "Done." });

test.runIf(CAN_MOUNT_IMAGES)(
  "a power cut just after runs end takes none of their output or events",
  async () => {
    const fleet = new Fleet();
    const disk = mountExt4(fleet.data);
    await fleet.start();
    writeScript(
      fleet.file("bin", "claude"),
      `yes '${TEXT}' | head -n 300; [ -z "$HANG" ] || sleep 300; echo '${RESULT}'`,
    );
    const interrupted = await fleet.post({ prompt: "work", env: { HANG: "1" } });
    await until("it has spoken", async () => (await fleet.events(interrupted)).length > 300);
    signal((await fleet.show(interrupted)).pid, "SIGKILL");
    await fleet.when(interrupted, "is interrupted", ({ state }) => state === "interrupted");
    const closing = await Promise.all([
      fleet.sh("true"),
      fleet.sh("seq 100000"),
      fleet.sh("seq 1000", { timeout: "1h" }),
      fleet.sh("seq 1000", { interactive: true }),
      fleet.post({ prompt: "work" }),
    ]);
    for (const id of closing) expect((await fleet.closed(id)).state).toBe("succeeded");
    const readAll = () =>
      Promise.all(
        [interrupted, ...closing].map(async (id) => ({
          events: await fleet.events(id),
          output: await fleet.logs(id),
          files: ["terminal.log", "attempt-1/report.ndjson", "attempt-1/harness.ndjson"].map((name) =>
            read(fleet.inData("runs", id, name)),
          ),
        })),
      );
    const before = await readAll();
    fs.writeFileSync(fleet.inData("unsynced"), "lost");

    await fleet.reboot(disk.cutPower);
    expect(read(fleet.inData("unsynced"))).toBe("");
    expect(await readAll()).toEqual(before);
  },
);

test.runIf(CAN_MOUNT_IMAGES)(
  "a runner's outcome vouches for its output, also with no daemon to sync that",
  async () => {
    const fleet = new Fleet();
    const disk = mountExt4(fleet.data);
    await fleet.start();
    const { id, pid } = await fleet.running(
      await fleet.sh(`${awaitFile("go")}; seq 100000`, { timeout: "1h" }),
    );
    await fleet.crash();
    fleet.touch("go");
    await untilGone(pid);
    // The kernel may write any file out before the others.
    execFileSync("sync", [fleet.inData("runs", id, "attempt-1", "status.json")]);
    await killProcessesUnder(fleet.dir);
    disk.cutPower();
    await fleet.start();
    expect((await fleet.closed(id)).state).toBe("succeeded");
    expect(lines(await fleet.logs(id))).toHaveLength(100_000);
  },
);
