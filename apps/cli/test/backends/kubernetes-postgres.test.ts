import { once } from "node:events";
import http from "node:http";
import { startFleet, until } from "@warden/test-kit";
import { clusterForDaemon, startPostgres } from "@warden/test-kit/backends";
import { expect, onTestFinished, test } from "vitest";
import { helpersFor, PATIENCE_MS, SLOW } from "./kubernetes-support.ts";

const RUNS = 30;

test(
  "on Postgres and with the shipped Role, 30 runs each execute once while the daemon is killed twice",
  SLOW,
  async () => {
    const postgres = await startPostgres();
    const cluster = await clusterForDaemon({ store_url: postgres.url, max_concurrent: 10 });
    const fleet = await startFleet({ config: cluster.config });
    const on = helpersFor(fleet, cluster);
    const repo = fleet.repo();

    // The witness is outside warden: each execution reports to it.
    const executions = [];
    const witness = http.createServer((request, response) => response.end(void executions.push(request.url)));
    await once(witness.listen(0, cluster.hostAddress), "listening");
    onTestFinished(() => void witness.close());
    const report = `wget -qO- http://${cluster.hostAddress}:${witness.address().port}/$WARDEN_RUN_ID`;
    const command = [
      "sh",
      "-c",
      `echo begun; ${report}; sleep 1; echo $WARDEN_RUN_ID >>mine.txt; echo ended`,
    ];
    const ids = (await fleet.batch(Array(RUNS).fill({ command, repo }))).map(({ id }) => id);

    for (const count of [4, 17]) {
      await until(`${count} have begun`, () => executions.length >= count, PATIENCE_MS);
      await fleet.crash();
      expect(executions.length).toBeLessThan(RUNS);
      await fleet.start();
    }

    for (const id of ids) {
      const run = await on.closed(id);
      expect(run).toMatchObject({ state: "succeeded", attempt: 1, warnings: [], git: { commits: 1 } });
      expect(await fleet.logs(id)).toBe("begun\nended\n");
      expect(fleet.git(repo, "show", `${run.git.branch}:mine.txt`)).toBe(id);
      const states = (await fleet.events(id))
        .filter(({ type }) => type === "state")
        .map(({ data }) => data.state);
      expect(states).toEqual(["queued", "starting", "running", "finishing", "succeeded"]);
    }
    expect(executions.toSorted()).toEqual(ids.map((id) => `/${id}`).toSorted());
    await on.nothingIsLeft();
  },
);
