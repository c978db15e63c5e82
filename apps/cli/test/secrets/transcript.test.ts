import path from "node:path";
import { filesIn, read, until, withAgents, writeFiles } from "@warden/test-kit";
import { expect, test } from "vitest";
import { DONE, shell } from "../harnesses/support.ts";

// Each has this mark after its first few characters, so a piece of one is found too.
const MARK = "7Q7Q";
const secret = (name: string): string => `${name}-${MARK}-${MARK}-${MARK}`;

/** The files of the run's folder that hold a secret. Its task holds the prompt, as its record does. */
function holders(fleet, id: string): string[] {
  const folder = fleet.inData("runs", id);
  return filesIn(folder)
    .filter((file) => path.basename(file) !== "task.json" && read(file).includes(MARK))
    .map((file) => path.relative(folder, file));
}

async function withSecrets() {
  const scripts = {
    peek: [
      shell("cat .env included.json ~/.pi/agent/auth.json ~/.codex/auth.json; env"),
      { text: `I saw ${secret("copied")} there.`, deltaLength: 5 },
    ],
    identity: [shell("env | grep GIT_CONFIG; echo $SSH_AUTH_SOCK"), DONE],
  };
  const { fleet, model, repo } = await withAgents({ scripts });
  writeFiles(repo, {
    ".gitignore": ".env\nincluded.json\n",
    ".worktreeinclude": "included.json\n",
    ".env": `DB_PASSWORD="${secret("copied")}"\nAPP_MODE=integration\n`,
    "included.json": { apiKey: secret("included") },
  });
  fleet.git(repo, "add", ".");
  fleet.git(repo, "commit", "-m", "Ignore the secrets");
  // The set-up prints its key in two writes.
  const setup =
    'printf "setting up with %.9s" "$PAYMENTS_TOKEN"; sleep 0.2; echo "$PAYMENTS_TOKEN" | cut -c10-';
  await fleet.ok(["project", "add", "app", repo, "--copy", ".env", "--setup", setup, "--permissions", "all"]);
  fleet.env.PAYMENTS_TOKEN = secret("variable");
  return { fleet, model };
}

test.each(["claude", "pi", "codex"])(
  "%s: the secrets of copied files, a login and the set-up's output are in no file of the run",
  async (agent) => {
    const { fleet, model } = await withSecrets();
    if (agent === "pi")
      writeFiles(fleet.home, {
        ".pi/agent/auth.json": { anthropic: { type: "api_key", key: secret("login") } },
      });
    const run = await fleet.json(["run", "--project", "app", "--agent", agent, "--wait", "SCRIPT:peek"]);
    expect(run.summary).toBe("I saw [redacted] there.");
    expect(await fleet.logs(run.id)).toContain("setting up with [redacted]\n");
    const results = JSON.stringify(await fleet.events(run.id));
    expect(results).toContain('DB_PASSWORD=\\"[redacted]\\"\\nAPP_MODE=integration');
    expect(results).not.toContain("WARDEN_REDACT");
    expect(holders(fleet, run.id)).toEqual([]);
    const stream = read(fleet.inData("runs", run.id, "attempt-1/harness.ndjson"));
    const deltas = [...stream.matchAll(/"delta":"([^"]*)"/g)].map(([, delta]) => delta);
    expect(deltas.join("")).not.toContain(MARK);
    expect(model.requests.length).toBeGreaterThan(1);
  },
);

test("nor are they in an interactive agent's terminal log", async () => {
  const { fleet } = await withSecrets();
  const { id } = await fleet.json([
    "run",
    "--project",
    "app",
    "--agent",
    "pi",
    "--interactive",
    "SCRIPT:peek",
  ]);
  await until(
    "it has answered",
    async () => (await fleet.logs(id)).includes("I saw [redacted] there."),
    60_000,
  );
  await fleet.ok(["cancel", id]);
  await fleet.closed(id);
  expect(read(fleet.inData("runs", id, "terminal.log"))).toContain("[redacted]");
  expect(holders(fleet, id)).toEqual([]);
});

test("nor in the conversation that is kept of a sandbox, with which a follow-up goes on", async () => {
  const { fleet, model } = await withSecrets();
  const sandboxed = ["--runtime", "bwrap", "--env", `PAYMENTS_TOKEN=${secret("variable")}`];
  const { id } = await fleet.json([
    "run",
    "--project",
    "app",
    ...sandboxed,
    "--wait",
    "MARK_FIRST SCRIPT:peek",
  ]);
  expect(
    filesIn(fleet.inData("runs", id, "conversation"))
      .map(read)
      .join(),
  ).toContain("I saw [redacted]");
  expect(holders(fleet, id)).toEqual([]);
  await fleet.ok(["continue", id, "--wait", "SCRIPT:hello"]);
  expect(model.requests.at(-1).userTexts.join()).toContain("MARK_FIRST");
});

test("with no git identity, `user.name` is not taken for a secret, and nor is the path of a socket", async () => {
  const { fleet } = await withSecrets();
  const env = { SSH_AUTH_SOCK: "/tmp/ssh-none/agent.1" };
  const { id } = await fleet.json(["run", "--project", "app", "--wait", "SCRIPT:identity"], 0, { env });
  const [{ data }] = (await fleet.events(id)).filter(({ type }) => type === "tool_result");
  expect(data.output).toMatch(/GIT_CONFIG_KEY_\d=user\.name/);
  expect(data.output).toContain(env.SSH_AUTH_SOCK);
});
