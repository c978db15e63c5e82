import { gate, startInteractive, until, withTerminals } from "@warden/test-kit";
import { expect, test } from "vitest";
import { blockForbidden, DONE, receipts, shell, steps } from "./support.ts";

const BLOCKED = { state: "failed", reason: "prompt_blocked" };

async function start() {
  const first = gate();
  const scripts = { held: [{ ...shell("echo one > a.txt"), heldUntil: first.opened }, DONE] };
  const world = await withTerminals({ scripts });
  blockForbidden(world.fleet);
  return { ...world, release: first.open };
}

export function blockedPromptTest(agent) {
  test(`a prompt that ${agent} keeps from the model fails with the reason, also in a follow-up`, async () => {
    const { fleet, model, repo } = await start();
    const failure = { ...BLOCKED, detail: expect.stringMatching(/never reached the model: .*not today$/) };
    const run = await fleet.closed(await fleet.post({ agent, repo, prompt: "FORBIDDEN", keep_alive: true }));
    expect(run).toMatchObject({ ...failure, attempt: 1, summary: null });
    expect(steps(model)).toEqual([]);

    const earlier = await fleet.closed(await fleet.post({ agent, repo, prompt: "SCRIPT:hello" }));
    const { id } = await fleet.json(["continue", earlier.id, "FORBIDDEN"]);
    expect(await fleet.closed(id)).toMatchObject(failure);
    expect(steps(model)).toHaveLength(1);
  });
}

export function blockedMessageTests(agent) {
  test(`a message that ${agent} keeps from the model is dropped, and the work still counts`, async () => {
    const { fleet, model, repo, release } = await start();
    const id = await fleet.post({ agent, repo, permissions: "all", prompt: "SCRIPT:held" });
    await until("the model is asked", () => steps(model).length === 1);
    await fleet.api(`/api/v1/runs/${id}/send`, { body: { text: "FORBIDDEN words" } });
    release();
    const run = await fleet.closed(id);
    expect(run).toMatchObject({
      state: "succeeded",
      summary: "Done.",
      warnings: [expect.stringMatching(/not reach.*FORBIDDEN words/)],
    });
    expect((await receipts(fleet, id)).filter((receipt) => receipt !== "queued")).toEqual(["dropped"]);
    expect(steps(model).filter(({ raw }) => raw.includes("FORBIDDEN"))).toEqual([]);
  });

  test(`in a terminal, what ${agent} keeps from the model is neither a success nor delivered`, async () => {
    const { fleet, model, repo, release } = await start();
    const blocked = await fleet.post({ agent, repo, interactive: true, prompt: "FORBIDDEN words" });
    if (agent === "pi") {
      await fleet.when(blocked, "is idle", ({ activity }) => activity === "idle");
      await fleet.expect(1, ["finish", blocked]);
    }
    const detail = expect.stringContaining(agent === "pi" ? "finished the run first" : "not today");
    expect(await fleet.closed(blocked)).toMatchObject({ ...BLOCKED, detail });
    expect(steps(model)).toEqual([]);

    const run = await startInteractive(fleet, { agent, repo, permissions: "all", prompt: "SCRIPT:held" });
    await until("the model is asked", () => steps(model).length === 1);
    await run.send("FORBIDDEN during a turn");
    release();
    await fleet.when(
      run.id,
      "is done",
      // In a terminal, Codex ends its turn at a blocked message and waits for its user.
      ({ activity, summary }) => activity === "idle" && (agent === "codex" || summary === "Done."),
    );
    const reply = await (await run.post("send", { text: "FORBIDDEN between turns" })).json();
    expect(reply).toMatchObject(
      agent === "pi" ? { receipt: "unconfirmed" } : { error: expect.stringContaining("a hook") },
    );
    expect(await run.send("SCRIPT:hello")).toBe("delivered");
    const closed = await fleet.json(["finish", run.id]);
    expect(closed.warnings.join()).toMatch(/did not reach[^"]*"FORBIDDEN during/);
    expect((await receipts(fleet, run.id)).filter((receipt) => receipt === "delivered")).toHaveLength(1);
  });
}
