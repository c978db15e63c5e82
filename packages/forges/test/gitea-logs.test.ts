import { remoteAt } from "@warden/git";
import { HttpResponse, http } from "msw";
import { setupServer } from "msw/node";
import { expect, onTestFinished, test } from "vitest";
import { connectForge } from "../src/index.ts";

const SITE = "https://gitea.example.invalid";
const ACTIONS = `${SITE}/api/v1/repos/dev/app/actions`;

// A real Gitea has no jobs without a runner, which is another program.
test("a failed status of Gitea Actions leads to its job's log", async () => {
  const jobs = [
    { id: 4, name: "lint", conclusion: "failure" },
    { id: 5, name: "test (20)", conclusion: "failure" },
  ];
  const server = setupServer(
    http.get(`${ACTIONS}/runs`, ({ request }) =>
      HttpResponse.json({ workflow_runs: request.url.endsWith("head_sha=c0ffee") ? [{ id: 2 }] : [] }),
    ),
    http.get(`${ACTIONS}/runs/2/jobs`, () => HttpResponse.json({ jobs })),
    http.get(`${ACTIONS}/jobs/5/logs`, () => HttpResponse.text("the failure")),
  );
  server.listen({ onUnhandledRequest: "error" });
  onTestFinished(() => server.close());
  const hints = { kind: "gitea", hosts: {}, project: "/a/checkout" };
  const forge = await connectForge(remoteAt(`${SITE}/dev/app.git`), hints, [{ GITEA_TOKEN: "dummy-token" }]);
  expect(await forge.endOfLog({ name: "CI / test (20) (pull_request)" }, "c0ffee")).toBe("the failure");
  expect(await forge.endOfLog({ name: "CI / test (20) (pull_request)" }, "other")).toBe(null);
  expect(await forge.endOfLog({ name: "jenkins" }, "c0ffee")).toBe(null);
});
