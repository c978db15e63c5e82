import fs from "node:fs";
import path from "node:path";
import { condaProgram, Fleet } from "@warden/test-kit";
import { expect, test } from "vitest";
import { sees } from "./sees.ts";

test.each(["the system's", "conda-forge's"])(
  "a server of %s build is still seen once the other build has taken its place",
  async (which) => {
    const fleet = new Fleet();
    const system = fleet.env.PATH.split(":")
      .map((dir) => path.join(dir, "tmux"))
      .find(fs.existsSync);
    const builds = [system, condaProgram("tmux")];
    const [first, second] = which === "the system's" ? builds : builds.reverse();
    const onPath = fleet.file("bin", "tmux");
    fs.mkdirSync(fleet.file("bin"));
    // The system's can be copied, so its replacement is an upgrade that deletes the server's own file.
    (first === system ? fs.copyFileSync : fs.symlinkSync)(first, onPath);
    await fleet.start();
    await fleet.sh("sleep 300");
    const { version, server_pid } = await sees(fleet, 1);
    await fleet.stop();

    fs.rmSync(onPath);
    fs.symlinkSync(second, onPath);
    await fleet.start();
    await fleet.sh("sleep 300");
    expect(await sees(fleet, 2)).toMatchObject({ version, server_pid });
    expect((await fleet.json(["doctor"])).healthy).toBe(true);
  },
);
