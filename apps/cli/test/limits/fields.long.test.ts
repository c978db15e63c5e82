import { exactSize, formatDuration } from "@warden/base";
import { LIMITS } from "@warden/protocol";
import { fingerprint, startFleet } from "@warden/test-kit";
import { expect, test } from "vitest";

const text = (length) => "x".repeat(length);
const list = (length, make = (index) => `n${index}`) => Array.from({ length }, (_, index) => make(index));
/** Texts that are `total` long in all, each with `extra` characters counted beside it. */
const pieces = (total, extra) =>
  list(Math.ceil(total / 100_000), (index) => text(Math.min(100_000, total - index * 100_000) - extra));
const variables = (values) => Object.fromEntries(values.map((value, index) => [`V${1e4 + index}`, value]));

const run = (fields) => ({ route: "runs", body: { command: ["true"], ...fields } });
const prompt = (fields) => ({
  route: "runs",
  body: { prompt: "work", agent: "quiet", project: "plain", ...fields },
});
const project = (fields) => ({ route: "projects/app", method: "PATCH", body: fields });
const reason = (fields) => ({ text: "why", events: [], ...fields });
const verdict = (reasons) => ({
  route: "runs/closed/verdicts",
  body: { verdict: "pass", model: "m", cost_usd: null, reasons },
});

/** The limit, the field that the refusal names, and a request of a given size. */
const CASES = [
  ["promptBytes", "prompt", (size) => prompt({ prompt: `é${text(size - 2)}` })],
  ["promptBytes", "text", (size) => ({ route: "runs/queued/send", body: { text: text(size) } })],
  ["commandBytes", "command", (size) => run({ command: ["true", ...pieces(size - 4, 1)] })],
  ["commandWords", "command", (size) => run({ command: list(size, () => "true") })],
  ["argumentBytes", "command[1]", (size) => run({ command: ["true", text(size)] })],
  ["argumentBytes", "env.BIG", (size) => run({ env: { BIG: text(size - "BIG=".length) } })],
  ["argumentBytes", "setup", (size) => project({ setup: text(size) })],
  ["variables", "env", (size) => run({ env: variables(list(size)) })],
  ["environmentBytes", "env", (size) => run({ env: variables(pieces(size, "V10000=".length)) })],
  ["pathBytes", "copy[0]", (size) => project({ copy: [text(size)] })],
  ["labelCharacters", "name", (size) => run({ name: "語".repeat(size) })],
  ["labelCharacters", "search", (size) => ({ route: `runs?search=${"語".repeat(size)}` })],
  [
    "labelCharacters",
    "Idempotency-Key",
    (size) => ({ ...run(), headers: { "idempotency-key": text(size) } }),
  ],
  ["tags", "tags", (size) => run({ tags: list(size) })],
  ["tags", "tag", (size) => run({ tag: list(size) })],
  ["tags", "tag", (size) => run({ tag: "one more", tags: list(size - 1) })],
  ["listItems", "allow", (size) => prompt({ allow: list(size) })],
  ["listItems", "allow", (size) => project({ allow: list(size) })],
  ["listItems", "copy", (size) => project({ copy: list(size) })],
  ["durationMs", "timeout", (size) => run({ timeout: `${size}ms` })],
  ["handleCharacters", "name", (size) => ({ route: "tokens", body: { name: text(size) } })],
  ["verdictReasons", "reasons", (size) => verdict(list(size, () => reason()))],
  ["reasonCharacters", "text", (size) => verdict([reason({ text: text(size) })])],
  ["reasonEvents", "events", (size) => verdict([reason({ events: list(size, () => 1) })])],
];

function figureOf(key) {
  if (key.endsWith("Bytes")) return exactSize(LIMITS[key]);
  return key.endsWith("Ms") ? formatDuration(LIMITS[key]) : LIMITS[key];
}

test("a field is taken at its limit, and one past it is refused by name with nothing stored", async () => {
  const fleet = await startFleet({ config: { agents: { quiet: { harness: "claude", binary: "true" } } } });
  const ask = async ({ route, ...request }) => {
    const reply = await fleet.api(`/api/v1/${route}`, request);
    return { status: reply.status, ...(await reply.json()) };
  };
  await fleet.closed(await fleet.post({ name: "closed", command: ["true"] }));
  await ask({ route: "queue/pause", body: {} });
  const repo = fleet.repo();
  for (const name of ["app", "plain"]) await ask({ route: "projects", body: { name, repo } });
  await fleet.post({ ...prompt().body, name: "queued" });

  const stored = async () => [
    await ask({ route: "feed" }),
    await ask({ route: "projects" }),
    await ask({ route: "tokens" }),
    fingerprint(fleet.inData("environments")),
  ];
  const before = await stored();
  for (const [key, field, make] of CASES) {
    const { status, error, next_step } = await ask(make(LIMITS[key] + 1));
    expect([status, error, next_step], key).toEqual([
      400,
      expect.stringContaining(`at most ${figureOf(key)}`),
      expect.stringMatching(/smaller|leave some out/),
    ]);
    expect(error).toContain(`${field}"`);
  }
  expect(await stored()).toEqual(before);

  const commands = [];
  for (const [key, field, make] of CASES) {
    const { status, error, id, command, ended_at } = await ask(make(LIMITS[key]));
    expect(status, `${key}, ${field}: ${error}`).toBeLessThan(300);
    if (command && !ended_at) commands.push(id);
    else if (id && !ended_at) await ask({ route: `runs/${id}/cancel`, body: {} });
  }
  // What is taken can also be run.
  await ask({ route: "runs/queued/cancel", body: {} });
  await ask({ route: "queue/resume", body: {} });
  for (const id of commands) expect((await fleet.closed(id)).state, await fleet.logs(id)).toBe("succeeded");
});

test("what is counted is refused once it is full", async () => {
  const fleet = await startFleet({ config: { max_open_runs: 3 } });
  const post = async (route, body = {}) => {
    const reply = await fleet.api(`/api/v1/${route}`, { body });
    return [reply.status, (await reply.json()).error];
  };
  await fleet.closed(await fleet.post({ name: "closed", command: ["true"] }));
  const { route, body } = verdict([reason()]);
  for (const _ of list(LIMITS.verdicts)) expect(await post(route, body)).toEqual([201, undefined]);
  expect(await post(route, body)).toEqual([409, expect.stringContaining(`has ${LIMITS.verdicts} verdicts`)]);

  await post("queue/pause");
  const batch = (size) => post("runs/batch", { runs: list(size, () => run().body) });
  expect(await batch(4)).toEqual([429, "at most 3 runs may be open, and this would make 4"]);
  expect(await batch(3)).toEqual([201, undefined]);
  expect((await fleet.expect(1, ["run", "--", "true"])).stderr).toContain("raise max_open_runs");
  expect((await fleet.get("/api/v1/runs?state=open")).total).toBe(3);

  const link = (ms) => post("login-links", { expires: `${ms}ms` });
  expect(await link(LIMITS.loginLinkMs + 1)).toEqual([400, "a login link works for 24h at most"]);
  const links = [];
  for (const _ of list(LIMITS.sessions + 1)) {
    const reply = await fleet.api("/api/v1/login-links", { body: { expires: `${LIMITS.loginLinkMs}ms` } });
    links.push((await reply.json()).path);
  }
  const open = async (path) => (await fleet.api(path, { redirect: "manual" })).status;
  expect([await open(links[0]), await open(links[1])]).toEqual([401, 303]);
});
