import { fork } from "node:child_process";
import type { DataDir } from "@warden/base/data-dir";
import type { OfflineRequest, OfflineTools } from "@warden/protocol";
import { childReply } from "./child-reply.ts";

/** The tools that work with no daemon. They run in a child process, so that no client ever opens the store. */
export class Offline {
  constructor(
    private readonly script: string,
    private readonly dataDir: DataDir,
  ) {}

  async run<Tool extends keyof OfflineTools>(
    tool: Tool,
    input: OfflineTools[Tool]["input"],
    onProgress?: (text: string) => void,
  ): Promise<OfflineTools[Tool]["result"]> {
    const child = fork(this.script, { execArgv: [], stdio: ["ignore", "ignore", "inherit", "ipc"] });
    child.send({ tool, dataDir: this.dataDir.root, input } satisfies OfflineRequest);
    return (await childReply(child, `\`${tool}\``, onProgress)) as OfflineTools[Tool]["result"];
  }
}
