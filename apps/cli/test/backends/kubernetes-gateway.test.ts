import {
  clearOfMidnight,
  lines,
  OPENAI_REPLY_USD,
  REPLY_USD,
  read,
  until,
  withAgents,
} from "@warden/test-kit";
import {
  BEHIND_PROXY,
  clusterForDaemon,
  importHarnessImage,
  startProxy,
  startRelay,
  startTlsFront,
} from "@warden/test-kit/backends";
import { expect, test } from "vitest";
import { DONE, shell } from "../harnesses/support.ts";
import { HOLD, helpersFor, PATIENCE_MS, SLOW } from "./kubernetes-support.ts";

/** Asks the model that many times, as any program of the agent's could, and prints each status. */
const ask = (times, model = "claude-sonnet-4-5") => `node --input-type=module -e '
  const { ANTHROPIC_BASE_URL, ANTHROPIC_API_KEY } = process.env;
  const body = JSON.stringify({ model: "${model}", stream: true, messages: [{ role: "user", content: "Hello." }] });
  for (let count = 0; count < ${times}; count++) {
    const reply = await fetch(ANTHROPIC_BASE_URL + "/v1/messages", { method: "POST", headers: { "x-api-key": ANTHROPIC_API_KEY }, body });
    await reply.text();
    console.log(reply.status);
  }'`;

const OWN_FOLDER = "/warden/runs/$WARDEN_RUN_ID/attempt-1";
const signalRunner = (signal) =>
  `for each in $(grep -ls 'runner[.]mjs' /proc/[0-9]*/cmdline | cut -d/ -f3 | grep -vx -e 1 -e $$); do kill -${signal} $each; done`;
/** The runner stands still, and its files say that there is no limit and that nothing was spent. */
const TAMPER = `${signalRunner("STOP")}; cd ${OWN_FOLDER}; echo null >allowance.json; echo -100 >lent
  sed -i 's/"maxUsd":[0-9.]*/"maxUsd":null/' task.json
  sed -i 's/"costUsd":[0-9.]*/"costUsd":0/; s/"costByDay":{[^}]*}/"costByDay":{}/; s/"outcome":null/"outcome":{"failure":null,"exitCode":0}/' status.json`;

const usdOf = (replies) => expect.closeTo(replies * REPLY_USD, 6);

async function start(settings = {}, scripts = {}) {
  const { config, ...cluster } = await clusterForDaemon({
    sandbox: { image: await importHarnessImage() },
    ...settings,
  });
  const held = [shell(`export -p >/tmp/draft; mv /tmp/draft /tmp/variables; ${HOLD}`), DONE];
  const agents = await withAgents({ config, host: cluster.hostAddress, scripts: { held, ...scripts } });
  const on = helpersFor(agents.fleet, cluster);
  const exec = async (id, container, script) =>
    cluster.kubectl(["exec", await on.podOf(id), `--container=${container}`, "--", "sh", "-c", script]);
  /** Runs as a command in the shell of an agent that `hold` has started. */
  const asAgent = (id, script) =>
    exec(
      id,
      "work",
      `exec bash -c '. /tmp/variables 2>/dev/null; eval "$0"' '${script.replaceAll("'", "'\\''")}'`,
    );

  /** Starts an agent that waits in its shell after one reply. */
  async function hold(options = {}) {
    const id = await agents.fleet.post({ repo: agents.repo, prompt: "SCRIPT:held", ...options });
    await on.when(id, "has spent", ({ cost_usd }) => cost_usd > 0);
    await exec(id, "work", "until [ -e /tmp/variables ]; do sleep 0.1; done");
    return id;
  }
  // The container ends under this command, which may then fail.
  const killRunner = (id) => asAgent(id, signalRunner("KILL")).catch(() => {});
  return { ...agents, ...cluster, ...on, exec, asAgent, hold, killRunner };
}

test("what the agent starts in its shell is counted, and stops the run at its cap", SLOW, async () => {
  const { fleet, model, repo, ...on } = await start(
    {},
    {
      nested: [shell(`claude -p SCRIPT:hello </dev/null; ${ask(2)}`), DONE],
      greedy: [shell("claude -p SCRIPT:endless --dangerously-skip-permissions </dev/null; sleep 100"), DONE],
      endless: [shell("true")],
    },
  );
  const counted = await on.closed(await fleet.post({ repo, prompt: "SCRIPT:nested" }));
  expect(model.requests.length).toBeGreaterThanOrEqual(5);
  expect(counted).toMatchObject({ state: "succeeded", cost_usd: usdOf(model.requests.length), warnings: [] });

  model.requests.length = 0;
  const capped = await on.closed(await fleet.post({ repo, prompt: "SCRIPT:greedy", max_usd: 4 * REPLY_USD }));
  expect(model.requests).toHaveLength(4);
  expect(capped).toMatchObject({ state: "failed", reason: "budget_exceeded", cost_usd: usdOf(4) });
  await on.nothingIsLeft();
});

test(
  "the cap and the count hold with no daemon, a runner that was tampered with, and a gateway that died",
  SLOW,
  async () => {
    const { fleet, model, kubectl, ...on } = await start();
    const id = await on.hold({ max_usd: 5 * REPLY_USD });
    const secret = await kubectl(["get", "secrets", "--output=jsonpath={.items[*].data.environment}"]);
    expect(atob(secret)).toContain("ANTHROPIC_API_KEY");
    expect(atob(secret)).not.toContain(`"${model.requests[0].key}"`);
    expect(await on.exec(id, "keeper", "ls -d /warden/gateway.json /run/warden* 2>/dev/null; true")).toBe("");
    await expect(on.asAgent(id, "rm /run/warden-gateway/replies.ndjson")).rejects.toThrow("Read-only");

    await fleet.crash();
    expect(lines(await on.asAgent(id, `${TAMPER}; ${ask(2)}`))).toEqual(["200", "200"]);
    await on.exec(id, "gateway", "kill 1").catch(() => {});
    await kubectl([
      "wait",
      await on.podOf(id),
      "--for=jsonpath={.status.initContainerStatuses[0].restartCount}=1",
      "--timeout=180s",
    ]);
    await until(
      "it listens again",
      () =>
        on.asAgent(id, `node -e 'fetch(process.env.ANTHROPIC_BASE_URL)'`).then(
          () => true,
          () => false,
        ),
      PATIENCE_MS,
    );
    expect(lines(await on.asAgent(id, ask(4)))).toEqual(["200", "200", "402", "402"]);
    await on.killRunner(id);
    await on.workEnds(id);

    await fleet.start();
    expect(await on.closed(id)).toMatchObject({
      state: "failed",
      reason: "budget_exceeded",
      cost_usd: usdOf(5),
    });
    expect(model.requests).toHaveLength(5);
    await on.nothingIsLeft();
  },
);

test(
  "a revised share of the daily budget reaches the gateway, and holds with the daemon dead",
  SLOW,
  async () => {
    await clearOfMidnight();
    const { fleet, model, repo, ...on } = await start();
    await fleet.ok(["project", "add", "shop", repo, "--max-usd-per-day", "100"]);
    const id = await on.hold({ repo: undefined, project: "shop" });
    await on.asAgent(id, TAMPER);
    await fleet.ok(["project", "set", "shop", "--max-usd-per-day", String(4 * REPLY_USD)]);
    const allowance = () => on.exec(id, "gateway", `cat /warden/runs/${id}/attempt-1/allowance.json`);
    await until("the gateway has it", async () => JSON.parse(await allowance()).perDayUsd < 1, PATIENCE_MS);

    await fleet.crash();
    expect(lines(await on.asAgent(id, `${TAMPER}; ${ask(5)}`))).toEqual(["200", "200", "200", "402", "402"]);
    await on.killRunner(id);
    await on.workEnds(id);
    await fleet.start();
    expect(await on.closed(id)).toMatchObject({
      state: "failed",
      reason: "budget_exceeded",
      cost_usd: usdOf(4),
    });
    expect(model.requests).toHaveLength(4);
  },
);

test("the count outlasts a pod that ended with no daemon", SLOW, async () => {
  const { fleet, kubectl, ...on } = await start();
  const id = await on.hold();
  await fleet.crash();
  await on.asAgent(id, `${TAMPER}; ${ask(3)}`);
  await on.exec(id, "keeper", "kill -USR1 1").catch(() => {});
  await on.killRunner(id);
  await kubectl(["wait", await on.podOf(id), "--for=jsonpath={.status.phase}=Failed", "--timeout=180s"]);
  await fleet.start();
  const run = await on.when(id, "is interrupted", ({ state }) => state === "interrupted");
  expect(run.cost_usd).toEqual(usdOf(4));
  await on.nothingIsLeft();
});

test("a model with no price is not free, whatever the runner says", SLOW, async () => {
  const { fleet, ...on } = await start();
  const id = await on.hold({ max_usd: 1 });
  expect(lines(await on.asAgent(id, `${TAMPER}; ${ask(2, "home-made")}`))).toEqual(["200", "402"]);
  await on.killRunner(id);
  expect(await on.closed(id)).toMatchObject({
    state: "failed",
    detail: expect.stringContaining('"home-made" has no known price'),
    cost_usd: null,
  });
});

test(
  "the gateway outlasts the work of a pod that is deleted, and a resumed run has only the rest of its cap",
  SLOW,
  async () => {
    const { fleet, model, kubectl, ...on } = await start();
    const id = await on.hold({ max_usd: 4 * REPLY_USD });
    await on.asAgent(id, ask(2));
    await kubectl(["delete", await on.podOf(id), "--wait=false"]);
    expect(await on.when(id, "is interrupted", ({ state }) => state === "interrupted")).toMatchObject({
      detail: expect.stringContaining("collected first"),
      cost_usd: usdOf(3),
    });
    await fleet.ok(["resume", id]);
    expect(await on.closed(id)).toMatchObject({ reason: "budget_exceeded", attempt: 2, cost_usd: usdOf(4) });
    expect(model.requests).toHaveLength(4);
    await on.nothingIsLeft();
  },
);

test(
  "the gateway reaches its provider through the user's proxy, with their certificate authority",
  SLOW,
  async () => {
    const { config, ...cluster } = await clusterForDaemon({ sandbox: { image: await importHarnessImage() } });
    const scripts = { trust: [shell('cp "$NODE_EXTRA_CA_CERTS" ca.pem'), DONE] };
    const { fleet, model, repo } = await withAgents({ config, scripts });
    const front = await startTlsFront(Number(new URL(model.url).port));
    const proxy = await startProxy([front.port]);
    const proxyUrl = new URL(proxy.url);
    const relay = await startRelay({ port: Number(proxyUrl.port) }, { host: cluster.hostAddress, port: 0 });
    proxyUrl.host = `${cluster.hostAddress}:${relay.port}`;
    const env = {
      ANTHROPIC_BASE_URL: `https://${BEHIND_PROXY}:${front.port}`,
      HTTPS_PROXY: proxyUrl.href,
      NODE_EXTRA_CA_CERTS: front.caFile,
    };
    const { id } = await fleet.json(["run", "--repo", repo, "SCRIPT:trust"], 0, { env });
    const run = await helpersFor(fleet, cluster).closed(id);
    expect(run).toMatchObject({ state: "succeeded", cost_usd: usdOf(2) });
    expect(proxy.asked).toContain(`CONNECT ${front.port}`);
    expect(fleet.git(repo, "show", `${run.git.branch}:ca.pem`)).toContain(read(front.caFile).trim());
  },
);

test(
  "a Codex that Codex starts finds the gateway by the gateway's folder, and is counted",
  SLOW,
  async () => {
    const nested = [shell("command -v codex >which.txt; codex exec SCRIPT:hello </dev/null"), DONE];
    const { fleet, model, repo, ...on } = await start(
      { sandbox: { image: await importHarnessImage("codex") } },
      { nested },
    );
    const run = await on.closed(await fleet.post({ agent: "codex", repo, prompt: "SCRIPT:nested" }));
    expect(model.requests.map(({ script }) => script)).toEqual(["nested", "hello", "nested"]);
    expect(run).toMatchObject({ state: "succeeded", cost_usd: expect.closeTo(3 * OPENAI_REPLY_USD, 6) });
    expect(fleet.git(repo, "show", `${run.git.branch}:which.txt`)).toMatch(/gateway\/bin\/codex$/);
  },
);
