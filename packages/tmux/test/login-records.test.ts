import fs from "node:fs";
import { findProgram } from "@warden/processes";
import { read, scratchDir, until } from "@warden/test-kit";
import { describe, expect, test } from "vitest";
import { privateTmux } from "./private-tmux.ts";

const binary = findProgram("tmux", process.env.PATH, "/").path;

/** Starts a pane that stays, so the only child that the server can have waited for is the helper that records logins. */
async function launch(options) {
  const { tmux, dir } = privateTmux({ binary, ...options });
  const script = 'echo "<$LD_PRELOAD>" >"$0"; exec /bin/sleep 300';
  await tmux.newSession("stays", ["/bin/sh", "-c", script, `${dir}/out`]);
  expect(await until("it has written", () => read(`${dir}/out`))).toBe("<>\n");
  expect(fs.readdirSync(dir).sort()).toEqual(["out", "tmux.conf", "tmux.sock"]);
  const stat = read(`/proc/${tmux.server.process.pid}/stat`);
  const faultsOfEndedChildren = Number(stat.slice(stat.lastIndexOf(")") + 2).split(" ")[8]);
  return faultsOfEndedChildren > 0 ? "recorded" : "not recorded";
}

describe.runIf(fs.readFileSync(binary).includes("libutempter"))(
  "with a tmux that keeps login records",
  () => {
    test("a pane is not recorded, unless that is asked for", async () => {
      expect(await launch({})).toBe("not recorded");
      expect(await launch({ loginRecords: true })).toBe("recorded");
    });

    test.each([
      ["is missing", null],
      ["fails", "exit 1"],
      ["hangs", "exec /bin/sleep 300"],
      ["makes nonsense", 'for last; do :; done; echo nonsense >"$last"'],
    ])("panes still start if the compiler %s", async (_, script) => {
      const PATH = scratchDir();
      if (script) fs.writeFileSync(`${PATH}/cc`, `#!/bin/sh\n${script}\n`, { mode: 0o700 });
      expect(await launch({ PATH, timeoutMs: 12_000 })).toBe("recorded");
    });

    test("nothing is preloaded from a path that the loader would split", async () => {
      const dir = `${scratchDir()}/a b`;
      fs.mkdirSync(dir);
      expect(await launch({ dir })).toBe("recorded");
    });
  },
);
