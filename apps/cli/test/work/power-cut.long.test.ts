import fs from "node:fs";
import path from "node:path";
import { CAN_MOUNT_IMAGES, Fleet, mountExt4, until } from "@warden/test-kit";
import { describe, expect, test } from "vitest";
import { RUNTIMES, write } from "./support.ts";

/** The data directory and the repository are on a disk each, so that syncing one cannot save the other. */
async function withDisks() {
  const fleet = new Fleet();
  const repo = fleet.repo();
  write(repo, { "b.txt": "original\n", ".gitignore": "out\n" });
  fleet.git(repo, "add", ".");
  fleet.git(repo, "commit", "-m", "More");
  write(repo, { ".env": "copied\n" });
  const disks = [mountExt4(repo), mountExt4(fleet.data)];
  await fleet.start();
  await fleet.ok([
    "project",
    "add",
    "app",
    repo,
    "--copy",
    ".env",
    "--setup",
    "mkdir -p out; echo built > out/built",
  ]);
  const cutPower = () =>
    fleet.reboot(() => {
      for (const disk of disks) disk.cutPower();
    });
  return { fleet, repo, cutPower };
}

const COMMIT = "echo committed > c.txt; git add c.txt; git commit -qm Mine";

describe.runIf(CAN_MOUNT_IMAGES).each(RUNTIMES)("under %s", (runtime) => {
  test("a power cut just after a run has succeeded loses none of its work, and leaves the repository whole", async () => {
    const { fleet, repo, cutPower } = await withDisks();
    const script = `${COMMIT}; echo stashed > a.txt; git stash -q; echo loose > d.txt; echo report > out/report`;
    const run = await fleet.closed(await fleet.sh(script, { project: "app", runtime }));
    await cutPower();

    fleet.git(repo, "fsck", "--strict");
    const revisions = [
      `${run.git.branch}:c.txt`,
      `${run.git.branch}:d.txt`,
      `refs/warden/kept/${run.id}/stash/0:a.txt`,
    ];
    expect(fleet.git(repo, "show", ...revisions)).toBe("committed\nloose\nstashed");
    expect((await fleet.ok(["files", run.id, "out/report"])).stdout).toBe("report\n");
    expect(await fleet.show(run.id)).toEqual(run);
    fleet.git(repo, "gc");
  });

  test.each(["resume", "cancel"])(
    "after a power cut in the middle of a run, %s keeps its commits and names the loss",
    async (action) => {
      const { fleet, repo, cutPower } = await withDisks();
      // The sync puts the names of its files on the disk, and not their content.
      const script = `if [ -e c.txt ]; then cat a.txt .env out/built c.txt; exit; fi
      ${COMMIT}; echo unsynced > d.txt; sync .; touch out/synced; sleep 600`;
      const { id, git } = await fleet.running(await fleet.sh(script, { project: "app", runtime }));
      await until("it has worked", () => fs.existsSync(path.join(git.workspace, "out/synced")));
      await cutPower();
      expect(fs.statSync(path.join(git.workspace, "a.txt")).size).toBe(0);

      await fleet.when(id, "is interrupted", ({ state }) => state === "interrupted");
      await fleet.ok([action, id]);
      const run = await fleet.closed(id);
      expect(run).toMatchObject({
        state: action === "resume" ? "succeeded" : "cancelled",
        git: { workspace: null },
      });
      if (action === "resume") expect(await fleet.logs(id)).toBe("original\ncopied\nbuilt\ncommitted\n");
      expect(run.warnings.join("\n")).toMatch(
        /may be lost; these files were empty afterwards: c\.txt, d\.txt$/m,
      );
      expect(fleet.git(repo, "diff", "--name-status", "main", git.branch)).toBe("A\tc.txt\nA\td.txt");
      fleet.git(repo, "fsck", "--strict");
    },
  );
});
