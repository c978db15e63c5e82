import http from "node:http";
import { until } from "@warden/test-kit";
import { listen } from "@warden/test-kit/backends";
import { expect, test } from "vitest";
import { withRemote } from "./support.ts";

/** A clone whose forge is a stand-in for GitHub. It answers each creation with the next of `refusals`, while there is one. */
async function withLimitedForge(refusals: [status: number, retryAfter: string][]) {
  const server = http.createServer((request, response) => {
    const refusal = request.method === "POST" && refusals.shift();
    const [status, retryAfter] = refusal || [request.method === "POST" ? 201 : 200];
    const pull = { number: 1, html_url: `${url}/o/r/pull/1`, title: "Work", state: "open", head: {} };
    response.writeHead(status, {
      "content-type": "application/json",
      ...(retryAfter && { "retry-after": retryAfter }),
    });
    response.end(JSON.stringify({ 200: [], 201: pull }[status] ?? { message: "Slow down" }));
  });
  const url = `http://127.0.0.1:${await listen(server)}`;
  const { fleet, repo, remote } = await withRemote();
  fleet.git(repo, "remote", "set-url", "origin", `${url}/o/r.git`);
  fleet.git(repo, "config", `url.${remote}.insteadOf`, `${url}/o/r.git`);
  await fleet.ok(["project", "add", "app", repo, "--forge", "github", "--pr"]);
  const env = { GH_ENTERPRISE_TOKEN: "dummy-token" };
  const dispatch = async (): Promise<string> =>
    (await fleet.json(["run", "--project", "app", "--", "touch", "new.txt"], 0, { env })).id;
  return { fleet, dispatch, delivered: { state: "succeeded", git: { pr_url: `${url}/o/r/pull/1` } } };
}

test("a delivery waits out a short rate limit, and at a long one says until when", async () => {
  const refusals = [
    [403, "1"],
    [429, "1"],
  ];
  const { fleet, dispatch, delivered } = await withLimitedForge(refusals);
  expect(await fleet.closed(await dispatch())).toMatchObject(delivered);
  expect(refusals).toEqual([]);

  refusals.push([403, "3600"]);
  const failed = await fleet.closed(await dispatch());
  expect(failed).toMatchObject({ reason: "delivery_failed", git: { pushed: true } });
  expect(JSON.stringify(failed)).toMatch(/Slow down.*wait until 2\d+-.*warden deliver/);
});

test("a daemon that waits for a rate limit still stops, and the next one delivers", async () => {
  const refusals = [[429, "110"]];
  const { fleet, dispatch, delivered } = await withLimitedForge(refusals);
  const id = await dispatch();
  await until("the forge has refused", () => refusals.length === 0);
  await fleet.stop();
  await fleet.start();
  expect(await fleet.closed(id)).toMatchObject(delivered);
});
