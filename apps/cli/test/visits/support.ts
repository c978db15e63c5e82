import fs from "node:fs";
import { until } from "@warden/test-kit";

/** For a script: waits until its workspace has this file, and removes it. */
export function awaiting(file) {
  return `until [ -e ${file} ]; do sleep 0.1; done; rm ${file}`;
}

/** Starts a visit that prints "in", waits until the test calls `goOn`, and then runs `script`. */
export async function stayIn(fleet, id, script) {
  const running = fleet.spawn(["exec", id, "--", "sh", "-c", `echo in; read -r _; ${script}`], {
    input: null,
  });
  await until(
    "the visit has begun",
    () => running.stdout.startsWith("in") || running.child.exitCode !== null,
  );
  return {
    ...running,
    goOn() {
      running.child.stdin.end("\n");
      return running.done;
    },
  };
}

export function nothingIsHeld(fleet) {
  const isEmpty = (name) => fs.readdirSync(fleet.inData(name)).length === 0;
  return until("no workspace is held", () => isEmpty("visits") && isEmpty("workspaces"));
}
