import { until } from "@warden/test-kit";
import { asOrdinaryUser, ROOTLESS_PODMAN, TEST_IMAGE } from "@warden/test-kit/backends";
import { expect, test } from "vitest";

/** Gives a shell with a data directory of its own. All that it starts ends with the back end. */
async function userWith(name: string, config: object): Promise<(script: string) => Promise<string>> {
  const shell = (script: string): Promise<string> =>
    asOrdinaryUser(`export WARDEN_DATA_DIR="$HOME"/'${name}'; ${script}`);
  const text = JSON.stringify({ addr: "127.0.0.1:0", ...config });
  await shell(`mkdir -m 700 "$WARDEN_DATA_DIR"; echo '${text}' >"$WARDEN_DATA_DIR/config.yaml"`);
  return shell;
}

test("systemd takes the daemon over, starts it again after a crash, and never ends a run", async () => {
  const shell = await userWith("my data 100%h $X", {});
  const json = async (command: string) => JSON.parse(await shell(`${command} --json`));
  const units = (): Promise<string> =>
    shell(
      `systemctl --user list-units --all --no-legend 'warden*'; find ~/.config/systemd ! -type d || true`,
    );
  await shell("warden daemon start");
  const first = await json("warden daemon status");

  // No machine has this address, which is seen before the running daemon is touched.
  await expect(shell("WARDEN_ADDR=192.0.2.1:1 warden service install")).rejects.toThrow(
    "nothing was stopped",
  );
  expect(await units()).toBe("");
  expect(await json("warden daemon status")).toMatchObject({ running: true, pid: first.pid });

  // A drop-in breaks the daemon under systemd alone, which no check beforehand can see.
  const dropIns = "~/.config/systemd/user/warden.service.d";
  await shell(`mkdir -p ${dropIns}
    printf '[Service]\\nEnvironment=NODE_OPTIONS=--no-such-option\\n' >${dropIns}/broken.conf`);
  await expect(shell("warden service install")).rejects.toThrow("taken back");
  await shell(`rm -r ${dropIns}`);
  expect(await units()).toBe("");
  expect(await shell(`ls "$WARDEN_DATA_DIR"`)).not.toContain("service.env");
  expect(await json("warden daemon status")).toMatchObject({ running: true });

  // With no tmux server left, the service starts one in its own control group.
  await shell(`warden daemon stop; tmux -S "$WARDEN_DATA_DIR/tmux.sock" kill-server || true`);
  const key = 'sk-"a" $HOME `id` \\n';
  const { daemon } = await json(`ANTHROPIC_API_KEY='${key}' warden service install`);
  expect((await shell(`cat /proc/${daemon.pid}/environ`)).split("\0")).toContain(`ANTHROPIC_API_KEY=${key}`);
  const id = await shell("warden run -- sleep 600");
  const pid = await until("it runs", async () => (await json(`warden show ${id}`)).pid);
  expect(await shell(`cat /proc/${pid}/cgroup`)).toContain("/warden.service");

  await shell(`kill -s KILL ${daemon.pid}`);
  await until("systemd has started another", async () => {
    const status = await json("warden daemon status").catch(() => null);
    return status?.running && status.pid !== daemon.pid;
  });
  await shell("warden daemon restart; systemctl --user is-active warden.service warden-doctor.timer");
  await shell("warden service uninstall");
  expect(await shell("find ~/.config/systemd ! -type d")).toBe("");
  await shell(`kill -0 ${pid}; warden rescue kill ${id} --grace 1s`);
});

test("under rootless Podman the work is the user, its commit is saved, and what is covered stays hidden", async () => {
  const sandbox = { image: TEST_IMAGE, read_only: ["/run/home/lent"] };
  const shell = await userWith("podman", { runtime: "docker", docker: { host: ROOTLESS_PODMAN }, sandbox });
  await shell(`mkdir -p lent/home; touch lent/home/key lent/shown
    git init -q repo; git -C repo config user.name Test; git -C repo config user.email test@example.test
    git -C repo commit -q --allow-empty -m First; warden daemon start`);

  const work = "id -u >user.txt; find /run/home/lent -type f >seen.txt; git add .; git commit -qm Mine";
  const run = JSON.parse(
    await shell(`HOME=/run/home/lent/home warden run --json --wait --repo repo -- sh -ec '${work}'`),
  );
  const shown = (file: string): Promise<string> => shell(`git -C repo show ${run.git.branch}:${file}`);
  expect([await shown("user.txt"), await shown("seen.txt")]).toEqual([
    await shell("id -u"),
    "/run/home/lent/shown",
  ]);
  expect(await shell("warden doctor || true")).toContain("rootless Podman");
  expect(await shell(`podman --url ${ROOTLESS_PODMAN} ps --all --quiet`)).toBe("");
});
