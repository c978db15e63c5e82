import { formatSize } from "@warden/base";
import type { Limits } from "@warden/run-folder";
import type { Failure } from "../process/supervisor.ts";

export function outOfMemory({ memory }: Limits): Failure {
  const detail = `it was killed at its memory limit of ${formatSize(memory)}; raise sandbox.memory in config.yaml`;
  return { reason: "out_of_memory", detail };
}
