import { withAgents } from "@warden/test-kit";
import { expect, test } from "vitest";

test("a message is held while a question is open, and arrives once though the daemon restarts", async () => {
  const { fleet, model, repo } = await withAgents();
  const id = await fleet.post({ repo, prompt: "SCRIPT:ask", env: { MY_TOKEN: "s3cret-value" } });
  const { question } = await fleet.when(id, "asks", (run) => run.question);
  const send = async () => {
    const request = { body: { text: "MARK_ONE" }, headers: { "idempotency-key": "k" } };
    return (await fleet.api(`/api/v1/runs/${id}/send`, request)).json();
  };
  const first = await send();
  expect(first.receipt).toBe("queued");
  await fleet.crash();
  await fleet.start();
  expect(await send()).toEqual(first);
  expect((await fleet.ok(["send", id, "MARK_TWO", "s3cret-value"])).stdout).toContain(
    "queued: it is held until",
  );
  expect((await fleet.expect(2, ["send", id, " "])).stderr).toContain("must not be empty");
  expect((await fleet.show(id)).question).toEqual(question);

  await fleet.ok(["approve", id]);
  expect((await fleet.closed(id)).state).toBe("succeeded");
  expect(model.requests.at(-1).raw.match(/MARK_[A-Z]+/g)).toEqual(["MARK_ONE", "MARK_TWO"]);
  expect((await send()).receipt).toBe("delivered");
  const { actor } = await fleet.show(id);
  const messages = (await fleet.events(id)).filter(({ type }) => type === "message");
  expect(messages.map(({ data }) => data)).toMatchObject([
    { text: "MARK_ONE", actor },
    { text: "MARK_TWO [redacted]" },
  ]);
  const { entries } = await fleet.get("/api/v1/feed");
  expect(entries.filter(({ type }) => type === "send")).toMatchObject([
    { run_id: id, actor, data: { text: "MARK_ONE" } },
    { run_id: id, data: { text: "MARK_TWO [redacted]" } },
  ]);

  expect((await fleet.expect(2, ["send", id, "late"])).stderr).toContain("has succeeded: no agent is there");
  const command = await fleet.sh("sleep 100");
  expect((await fleet.expect(2, ["send", command, "hi"])).stderr).toContain("cannot be steered");
});
