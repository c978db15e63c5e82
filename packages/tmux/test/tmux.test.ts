import fs from "node:fs";
import { locateDataDir } from "@warden/base/data-dir";
import { systemTable } from "@warden/processes";
import { killProcessesUnder, read, scratchDir, until } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";
import { Tmux } from "../src/index.ts";

function privateTmux() {
  const dir = scratchDir();
  const env = { PATH: process.env.PATH, HOME: dir, SECRET: "hunter2" };
  const tmux = new Tmux({
    dataDir: locateDataDir(dir),
    table: systemTable(),
    binary: "tmux",
    timeoutMs: 30_000,
    env,
  });
  onTestFinished(() => tmux.close().then(() => killProcessesUnder(dir)));
  return { tmux, dir };
}

test("arguments reach a pane as they are, and neither the user's config nor the daemon's secrets do", async () => {
  const { tmux, dir } = privateTmux();
  fs.writeFileSync(`${dir}/.tmux.conf`, "set-environment -g FROM_CONFIG yes\n");
  const words = [";", "a;", "#(touch x)", "#{pid}", "$HOME", "~", `"'\\`, "two\nlines", "🙂"];
  const script = 'printf "%s|" "$@" "$SECRET$FROM_CONFIG" > "$0.new"; mv "$0.new" "$0"';
  await tmux.newSession("words", ["/bin/sh", "-c", script, `${dir}/out`, ...words]);
  expect(await until("it has written", () => read(`${dir}/out`))).toBe(`${words.join("|")}||`);
});

test("a session is made once, and a kill hits only the pane that was meant", async () => {
  const { tmux } = privateTmux();
  for (const name of ["job-1", "job-12"]) expect(await tmux.newSession(name, ["sleep", "300"])).toBe(true);
  expect(await tmux.newSession("job-1", ["sleep", "300"])).toBe(false);
  const [first, second] = await tmux.listPanes();

  await tmux.killPane({ ...first, id: second.id });
  await tmux.killPane(first);
  await tmux.killPane(first);
  expect(await tmux.listPanes()).toEqual([second]);
  expect(tmux.server.descriptorLimit).toBeGreaterThan(1024);
});
