import fs from "node:fs";
import { Fleet, lines, read, readProc, startFleet, until } from "@warden/test-kit";
import { startPostgres, startRelay } from "@warden/test-kit/backends";
import { expect, test } from "vitest";

const GATED = "echo before; until [ -e go ]; do sleep 0.05; done; echo after";

async function behindRelay() {
  const postgres = await startPostgres();
  const relay = await startRelay({ port: postgres.port });
  const fleet = await startFleet({ config: { store_url: postgres.urlOf({ port: relay.port }) } });
  return { postgres, relay, fleet };
}

test("an outage is a 503 that heals by itself; runs and their followers go on, and the password stays secret", async () => {
  const postgres = await startPostgres();
  const fleet = new Fleet();
  fleet.env.WARDEN_STORE_URL = postgres.url;
  await fleet.start();
  const { id } = await fleet.json(["run", "--", "sh", "-c", `env > seen; ${GATED}`]);
  await fleet.running(id);
  const waiting = fleet.spawn(["run", "--wait", "--name", "second", "--", "sh", "-c", GATED]);
  const following = fleet.spawn(["logs", "--follow", id]);
  await until("it follows", () => following.stdout === "before\n");
  await fleet.running("second");

  await postgres.stop();
  const failing = await fleet.check("agent store", "fail");
  expect(failing.detail).toContain(`Postgres at 127.0.0.1:${postgres.port}/warden is unavailable`);
  for (const body of [undefined, { command: ["true"], cwd: "/" }]) {
    const reply = await fleet.api("/api/v1/runs", { body });
    expect([reply.status, (await reply.json()).code]).toEqual([503, "store_unavailable"]);
  }
  expect(await fleet.get("/api/v1/store/health")).toMatchObject({ healthy: false, repair_available: false });
  expect([(await fleet.api("/healthz")).status, (await fleet.api("/readyz")).status]).toEqual([200, 503]);
  const said = [await fleet.expect(1, ["ls"]), await fleet.expect(1, ["doctor"])];
  fleet.touch("go");

  await postgres.start();
  expect(await following.done).toMatchObject({ code: 0, stdout: "before\nafter\n" });
  expect((await waiting.done).code).toBe(0);
  expect(await fleet.closed(id)).toMatchObject({ state: "succeeded", attempt: 1 });
  const { detail } = await fleet.check("agent store", "ok");
  expect(detail).toContain("in Postgres");

  const tmux = (await fleet.health()).tmux.server_pid;
  const files = fs.readdirSync(fleet.data, { recursive: true }).map((name) => fleet.inData(name));
  const written = [fleet.file("seen"), ...files.filter((file) => fs.statSync(file).isFile())].map((file) =>
    read(file),
  );
  const processes = [readProc(tmux, "environ"), readProc(fleet.daemon.pid, "cmdline")];
  const rows = await postgres.sql("table warden.records");
  expect(JSON.stringify([written, processes, rows, said])).not.toContain(postgres.password);

  await fleet.crash();
  await postgres.stop();
  await fleet.start();
  await fleet.check("agent store", "fail");
  await postgres.start();
  await fleet.check("agent store", "ok");
  expect((await fleet.show(id)).state).toBe("succeeded");
});

test("a dispatch whose commit went unanswered never runs, and can be repeated", async () => {
  const { postgres, relay, fleet } = await behindRelay();
  relay.onRequest = (chunk, { far }) => {
    if (!chunk.includes("fence")) return true;
    relay.freeze();
    far.write(chunk);
  };
  const body = { name: "once", cwd: fleet.dir, command: ["sh", "-c", "echo ran >> count"] };
  const reply = fleet.api("/api/v1/runs", { body });
  await until("it is committed", async () => (await postgres.sql("table warden.records")).length > 0);
  relay.cut();
  expect((await reply).status).toBe(503);
  relay.onRequest = () => true;
  relay.mend();

  await fleet.check("agent store", "ok");
  // A new store has only the mark that its runs have their changes.
  expect(await postgres.sql("select id from warden.records")).toEqual([{ id: "migrated" }]);
  await fleet.closed(await fleet.post(body));
  expect(lines(read(fleet.file("count")))).toEqual(["ran"]);

  await fleet.ok(["schedule", "add", "tick", "--cron", "* * * * * *", "--", "touch", "ticked"]);
  await until("schedules go on after the outage", () => fs.existsSync(fleet.file("ticked")));
});

test("one daemon owns the store, and one that gets it back believes the store, not its memory", async () => {
  const { postgres, relay, fleet } = await behindRelay();
  await fleet.ok(["queue", "pause"]);
  const cancelled = await fleet.sh("touch wrongly-run");
  const kept = await fleet.sh("true");
  const other = new Fleet({ config: { store_url: postgres.url } });
  for (const args of [
    ["daemon", "start"],
    ["repair", "agents"],
    ["doctor", "--reconcile-membership"],
  ]) {
    const { stderr } = await other.expect(6, args);
    expect(stderr).toContain(`owned by another warden process (pid ${fleet.daemon.pid} on `);
  }

  relay.cut();
  await other.start();
  relay.mend();
  await until(
    "it knows of the other owner",
    async () => (await fleet.get("/api/v1/runs")).code === "store_owned",
  );
  await fleet.expect(6, ["run", "--", "true"]);
  await other.ok(["cancel", cancelled]);
  await other.closed(cancelled);
  await other.stop();

  await fleet.check("agent store", "ok");
  await fleet.ok(["queue", "resume"]);
  expect((await fleet.closed(kept)).state).toBe("succeeded");
  expect((await fleet.show(cancelled)).state).toBe("cancelled");
  expect(fs.existsSync(fleet.file("wrongly-run"))).toBe(false);
});
