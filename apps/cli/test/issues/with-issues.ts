import { until } from "@warden/test-kit";
import { step, withForge } from "../watching/with-forge.ts";

export const ON = ["--issues", "warden", "--max-usd", "5"];

/** The world of `withForge`, with the label `warden` on the forge. The project does not take up issues yet. */
export async function withIssues({ scripts, ...options } = {}) {
  const stay = step("echo first > first.txt; touch started; sleep 300");
  const world = await withForge({ scripts: { stay, ...scripts }, ...options });
  const { fleet, model, forge, withToken, requests } = world;
  const label = await forge("/labels", { name: "warden", color: "#00aabb" });

  return Object.assign(world, {
    label,
    turnOn: (...more) => fleet.json(["project", "set", "app", ...ON, ...more], 0, withToken),
    open: async (title, body, as) => (await forge("/issues", { title, body }, { as })).number,
    edit: (number, fields, as) => forge(`/issues/${number}`, fields, { as, method: "PATCH" }),
    addLabel: (number, as) => forge(`/issues/${number}/labels`, { labels: [label.id] }, { as }),
    removeLabel: (number) => forge(`/issues/${number}/labels/${label.id}`, undefined, { method: "DELETE" }),
    runs: async () => (await fleet.get("/api/v1/runs")).runs.reverse(),
    runsOf: async (number) => (await world.runs()).filter(({ issue }) => issue?.number === number),
    runOf: (number, nth = 0) =>
      until(`issue ${number} has run ${nth + 1}`, async () => (await world.runsOf(number))[nth]),
    outcomeOf: (number, nth = 0) =>
      until(`issue ${number} has its outcome`, async () => (await world.replies(number))[nth], 90_000),
    heard: (text) => model.requests.some(({ raw }) => raw.includes(text)),
    /** Waits until the labelled issues have been listed so many times more, and gives the requests made meanwhile. */
    async polls(count) {
      const from = requests.length;
      const isPoll = (request) => request.includes("/dev/app/issues?");
      await until("it has polled", () => requests.slice(from).filter(isPoll).length >= count);
      return requests.slice(from);
    },
  });
}

/** A forge's times are in whole seconds, so what is to come after a step must wait for the next. */
export function nextSecond() {
  const second = Math.floor(Date.now() / 1000);
  return until("the next second has come", () => Math.floor(Date.now() / 1000) > second);
}
