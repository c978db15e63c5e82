import { systemTable } from "@warden/processes";
import { locateDataDir } from "@warden/protocol/data-dir";
import { killProcessesUnder, scratchDir } from "@warden/test-kit";
import { onTestFinished } from "vitest";
import { Tmux } from "../src/index.ts";

export function privateTmux({ dir = scratchDir(), PATH = process.env.PATH, ...options } = {}) {
  const tmux = new Tmux({
    dataDir: locateDataDir(dir),
    table: systemTable(),
    binary: "tmux",
    timeoutMs: 30_000,
    env: { PATH, HOME: dir, SECRET: "hunter2" },
    ...options,
  });
  onTestFinished(() => tmux.close().then(() => killProcessesUnder(dir)));
  return { tmux, dir };
}
