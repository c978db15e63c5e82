import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { locateDataDir } from "@warden/base/data-dir";
import { systemTable } from "@warden/processes";
import { Fleet, isAlive, LAUNCHER, startFleet, writeScript } from "@warden/test-kit";
import { expect, test } from "vitest";
import { psTable } from "../../../../packages/processes/src/ps-table.ts";
import { reap } from "../../../../packages/runtimes/src/local/reap.ts";

const SYSTEM = "/nix/store/system";
const NODE = "/nix/store/node/bin/node";
/** As uutils' `env` answered before it had the option. */
const OTHER_ENV = `case $1 in --default-signal*) echo "error: unexpected argument '$1' found" >&2; exit 125;; esac
exec ${SYSTEM}/bin/env "$@"`;

/** Runs a script on this machine laid out as NixOS is: /bin has only `sh`, and /usr/bin only `env`. */
async function onNixos(script: string, more: string[] = []): Promise<string> {
  const fleet = new Fleet({ config: { autostart: true } });
  const repo = fleet.repo();
  writeScript(fleet.file("env"), OTHER_ENV);
  const kept = [
    "/etc",
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/libexec",
    "/usr/share",
    path.resolve(LAUNCHER, "../../../.."),
  ];
  const options = [
    ...["--bind", "/proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"],
    ...kept.flatMap((folder) => ["--ro-bind-try", folder, folder]),
    ...["--bind", fleet.dir, fleet.dir, "--chdir", repo],
    ...["--ro-bind", "/usr/bin", `${SYSTEM}/bin`, "--ro-bind", process.execPath, NODE],
    ...["--symlink", SYSTEM, "/run/current-system/sw", "--symlink", `${SYSTEM}/bin/bash`, "/bin/sh"],
    ...["--ro-bind", fleet.file("env"), "/usr/bin/env", "--setenv", "PATH", "/run/current-system/sw/bin"],
    ...more,
  ];
  const argv = ["/bin/sh", "-c", `exec 2>&1; warden() { ${NODE} "$0" "$@"; }; ${script}; true`, LAUNCHER];
  // All of it ends with the script. bwrap would cover parts of a /proc of its own, and no sandbox could be made in there.
  const apart = ["--map-current-user", "--pid", "--kill-child", "--mount-proc", "bwrap"];
  return (await promisify(execFile)("unshare", [...apart, ...options, "--", ...argv], { env: fleet.env }))
    .stdout;
}

test("every kind of run works with no /bin/cat, and with an env that cannot reset signals", async () => {
  const output = await onNixos(`
    warden run --follow -- echo plain-$((1 + 1))
    warden run --follow --repo . --check 'cat b.txt' -- sh -c 'echo checked >b.txt; echo with-runner-$((1 + 1))'
    id=$(warden run --interactive -- sh -c 'echo in-terminal-$((1 + 1))') && warden wait $id && warden logs $id
    warden run --follow --runtime bwrap -- grep SigIgn /proc/self/status`);
  expect(output).toMatch(/^plain-2$.*^with-runner-2$.*^in-terminal-2\r?$.*^SigIgn:\s+\w{11}0{5}$/ms);
  expect(output.match(/ succeeded/g), output).toHaveLength(4);
});

test("with nothing that can reset signals, bwrap names that as the cause", async () => {
  const others = ["perl", "gnuenv"].filter((name) => fs.existsSync(`/usr/bin/${name}`));
  const hidden = others.flatMap((name) => ["--ro-bind", "/dev/null", `${SYSTEM}/bin/${name}`]);
  const output = await onNixos("warden run --runtime bwrap -- true", hidden);
  expect(output).toMatch(/`env` has no --default-signal.*\nnext step: install GNU coreutils/);
});

test("where a shell's mark cannot be read from its environment, as on macOS, reap still knows a run's pane", async () => {
  const fleet = await startFleet();
  const run = await fleet.running(await fleet.sh("sleep 300"));
  await fleet.tmux("new-session", "-d", "-s", "by-hand", "sleep 300");

  // Like that of macOS, this `ps` shows nothing that a shell has exported since it started.
  const [own, ps] = [systemTable(), psTable()];
  const marked = async (each) => each && { ...each, mark: (await ps.inspect(each.pid))?.mark ?? null };
  async function list() {
    const marks = new Map((await ps.list()).map(({ pid, mark }) => [pid, mark]));
    return (await own.list()).map((each) => ({ ...each, mark: marks.get(each.pid) ?? null }));
  }
  const table = { ...own, list, inspect: (pid) => own.inspect(pid).then(marked) };
  const reaped = await reap(locateDataDir(fleet.data), table, true);
  expect([reaped.panes, isAlive(run.pid)]).toEqual([1, true]);
});
