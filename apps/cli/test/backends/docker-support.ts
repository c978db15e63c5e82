import fs from "node:fs";
import path from "node:path";
import { harnessBin } from "@warden/test-kit";
import { dockerEngine, TEST_IMAGE, withLibraries } from "@warden/test-kit/backends";

export function onDocker(sandbox = {}) {
  const { env, hostAddress, docker } = dockerEngine();
  const claude = fs.realpathSync(path.join(harnessBin(), "claude"));
  const read_only = [path.dirname(harnessBin()), ...withLibraries(["/usr/bin/bash", claude])];
  return {
    config: { docker: { host: env.DOCKER_HOST }, sandbox: { image: TEST_IMAGE, read_only, ...sandbox } },
    host: hostAddress,
    docker,
    /** The engine serves other tests too. */
    async made(fleet) {
      const ids = fs.readdirSync(fleet.inData("runs"));
      const names = (await docker(["ps", "--all", "--format={{.Names}}"])).split("\n");
      return names.filter((name) => ids.some((id) => name.includes(id))).join();
    },
  };
}
