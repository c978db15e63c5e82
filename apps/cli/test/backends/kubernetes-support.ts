import { startFleet, until } from "@warden/test-kit";
import { clusterForDaemon } from "@warden/test-kit/backends";

export const SLOW = { timeout: 400_000 };
export const PATIENCE_MS = 180_000;
/** For a run's script: waits until the test calls `release`. */
export const HOLD = "until [ -e /tmp/go ]; do sleep 0.2; done";

export async function onCluster(config) {
  const cluster = await clusterForDaemon(config);
  const fleet = await startFleet({ config: cluster.config });
  return { fleet, repo: fleet.repo(), ...cluster, ...helpersFor(fleet, cluster) };
}

export function helpersFor(fleet, { kubectl, made }) {
  const podOf = (id) => kubectl(["get", "pods", `--selector=warden.run=${id}`, "--output=name"]);
  const when = (id, what, holds) =>
    until(
      `run ${id} ${what}`,
      async () => {
        const run = await fleet.show(id);
        return holds(run) && run;
      },
      PATIENCE_MS,
    );
  return {
    podOf,
    when,
    closed: (id) => when(id, "is closed", ({ ended_at }) => ended_at),
    prints: (id, text) =>
      until(`run ${id} prints ${text}`, async () => (await fleet.logs(id)).includes(text), PATIENCE_MS),
    release: async (id) => kubectl(["exec", await podOf(id), "--container=work", "--", "touch", "/tmp/go"]),
    async workEnds(id) {
      const ended = "--for=jsonpath={.status.containerStatuses[?(@.name=='work')].state.terminated}";
      await kubectl(["wait", await podOf(id), ended, "--timeout=180s"]);
    },
    nothingIsLeft: () => until("nothing is left", async () => (await made()) === "", PATIENCE_MS),
  };
}
