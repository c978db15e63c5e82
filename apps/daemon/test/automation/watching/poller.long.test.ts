import { Listeners } from "@warden/async";
import { remoteAt } from "@warden/git";
import { Settings } from "@warden/settings";
import { expect, onTestFinished, test, vi } from "vitest";
import { checkRun, pull, servePulls } from "../../../../../packages/forges/test/github-pulls.ts";
import { HINTS, HOST, mockGitHub, token } from "../../../../../packages/forges/test/mock-github.ts";
import { Poller } from "../../../src/automation/watching/poller.ts";

const HOURLY_LIMIT = 5000;
const HOUR_MS = 3_600_000;
const { server, exchanges } = mockGitHub();

test("100 quiet watched pull requests take under a fifth of GitHub's hourly limit, and news still shows", {
  timeout: 300_000,
}, async () => {
  // The throttling plugin yields with many timers of no length for each request, and Node makes each last a millisecond.
  const timer = setTimeout;
  vi.stubGlobal("setTimeout", (then, ms, ...args) =>
    ms ? timer(then, ms, ...args) : setImmediate(then, ...args),
  );
  onTestFinished(() => void vi.unstubAllGlobals());
  const { git: settings } = Settings.parse({});
  let now = Date.parse("2030-01-02T00:00:00Z");
  const numbers = Array.from({ length: 100 }, (_, nth) => nth + 1);
  const github = servePulls(server, {
    pulls: numbers.map((number) => pull(number, { updated_at: "2030-01-01T00:00:00Z" })),
    checkRuns: numbers.slice(0, 20).map((id) => checkRun(id, `job ${id}`, "success")),
  });
  const changes = numbers.map((number) => ({
    id: `${number}`,
    repo: "/app",
    target: "main",
    pr: { number },
    watch: { key: "k" },
  }));
  const run = { project: null, git: { repo: "/app" }, internal: { delivery: {} } };
  const delivery = {
    changes: {
      changed: new Listeners(),
      runsOf: async () => [run],
      firstRunOf: async () => run,
      latestRunOf: async () => run,
    },
    pullRequests: { all: () => changes, environmentsOf: () => ({ env: { GH_ENTERPRISE_TOKEN: token } }) },
    repositories: {
      remoteOf: async () => remoteAt(`git@${HOST}:octo/app.git`),
      hintsOf: async () => HINTS,
      tokenSources: ({ env }) => [env],
    },
  };
  const poller = new Poller({ delivery, projects: { get: () => null, changed: new Listeners() } }, settings);

  /** Gives how many requests GitHub would count, which are all but those answered with 304, and what was last seen. */
  async function pass(ms, beforeTick = () => {}) {
    const seen = new Map();
    let counted = 0;
    for (const end = now + ms; now < end; now += settings.poll_interval) {
      beforeTick();
      for (const change of changes.filter((each) => poller.dueAt(each, now) <= now))
        seen.set(change.pr.number, (await poller.look(change, now))?.pull ?? seen.get(change.pr.number));
      counted += exchanges.splice(0).filter(({ response }) => response.status !== 304).length;
    }
    expect(poller.watched().filter(({ trouble }) => trouble)).toEqual([]);
    return { counted, seen };
  }

  const first = await pass(HOUR_MS);
  expect(first.counted).toBeGreaterThanOrEqual(100);
  expect(first.counted).toBeLessThan(HOURLY_LIMIT / 5);

  // Each reply about a pull request describes its repository, so in a busy one none of those is a 304.
  const busy = await pass(HOUR_MS, () => {
    for (const each of github.pulls)
      each.base = { ...each.base, repo: { ...each.base.repo, pushed_at: new Date(now).toISOString() } };
  });
  expect(busy.counted).toBeLessThan(HOURLY_LIMIT / 5);

  for (const each of github.pulls.slice(40, 50)) each.updated_at = new Date(now).toISOString();
  const { seen } = await pass(settings.poll_interval);
  expect(numbers.slice(40, 50).filter((number) => !seen.get(number))).toEqual([]);
  github.checkRuns[0].conclusion = "failure";
  const later = await pass(16 * settings.poll_interval);
  expect(numbers.filter((number) => later.seen.get(number)?.checks[0].state !== "failed")).toEqual([]);
});
