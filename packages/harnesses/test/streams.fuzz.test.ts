import fs from "node:fs";
import { holds, mutatedJson, oddValue } from "@warden/test-kit/fuzz";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { findHarness, HARNESS_NAMES } from "../src/index.ts";
import { replayAcp } from "./acp-support.ts";

const ASSIGNMENT = {
  prompt: "work",
  model: null,
  allow: [],
  images: [],
  resumeSession: null,
  locate: () => null,
};
const EXIT = { code: 0, description: "exited", stderr: "" };
const INTERNAL_ERROR = -32603;
const PRICES = fc.constantFrom({}, { "claude-sonnet-4-6": { input: 1, output: 2 } });

/** What each real harness said to the scripted model server, with long lists and texts cut. */
function recorded(name, kind) {
  const text = fs.readFileSync(new URL(`recorded/${name}-${kind}.ndjson`, import.meta.url), "utf8");
  return text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** Lines that the scripted server gave no occasion for. */
const RARE = {
  claude: [
    { type: "system", subtype: "api_retry", attempt: 1, error_status: 429, retry_delay_ms: 500 },
    { type: "rate_limit_event", rate_limit_info: { status: "rejected", resetsAt: 4e9 } },
    { type: "result", is_error: true, api_error_status: 429, permission_denials: [{ tool_name: "Bash" }] },
  ],
  pi: [
    { type: "auto_retry_start", attempt: 1, errorMessage: "429 slow down", delayMs: 500 },
    { type: "extension_ui_request", id: "q", method: "select", title: "Which?", options: ["a", "b"] },
  ],
  codex: [
    { method: "item/started", params: { item: { type: "fileChange", id: "f", changes: [{ path: "a" }] } } },
    { method: "item/started", params: { item: { type: "mcpToolCall", id: "m", server: "s", tool: "t" } } },
    { id: 8, method: "item/fileChange/requestApproval", params: { itemId: "f", reason: "why" } },
    {
      id: 9,
      method: "item/tool/requestUserInput",
      params: { questions: [{ id: "q", question: "Which?", options: [{ label: "a" }] }] },
    },
  ],
};

function replay(name, lines, prices = {}, inTerminal = false) {
  const events = [];
  const nothing = () => true;
  const link = { emit: (event) => events.push(event), send: nothing, type: nothing, post: nothing };
  const { headless, interactive } = findHarness(name);
  const assignment = { ...ASSIGNMENT, prices };
  const reader = inTerminal ? interactive.follow(assignment, link) : headless.converse(assignment, link);
  for (const [at, line] of lines.entries()) {
    const seen = events.length;
    const [kind, payload] = Object.entries(line ?? {})[0] ?? [];
    reader.read(inTerminal ? { id: `${at}`, kind, payload, at, reply: nothing } : line);
    for (const event of events.slice(seen))
      if (event.kind === "question") reader.answer?.(event.id, { allow: true, message: "go on" });
  }
  return { events, ending: reader.conclude?.(EXIT) };
}

function expectSound(events) {
  let spent = 0;
  for (const { call, ...event } of events) {
    for (const [key, value] of Object.entries({ ...event, ...call })) {
      if (["id", "text", "tool", "output", "error"].includes(key)) expect(value, key).toBeTypeOf("string");
    }
    if (event.resetsAt) expect(new Date(event.resetsAt).getTime()).toBeGreaterThan(0);
    if (event.kind !== "cost" || event.usd === null) continue;
    expect(event.usd).toBeGreaterThanOrEqual(spent);
    expect(event.usd).toBeLessThan(Number.POSITIVE_INFINITY);
    spent = event.usd;
  }
}

/** A stream of which one line, any one, is mutated. Long lines would otherwise take most of the mutations. */
function withOneMutated(lines) {
  const mutations = lines.map((line, index) => mutatedJson(line).map((odd) => lines.with(index, odd)));
  return fc.noBias(fc.oneof(...mutations));
}

describe.each(Object.keys(RARE))("%s", (name) => {
  const [worked, refused] = ["headless", "refused"].map((kind) => recorded(name, kind));

  test("its recordings read as they ran", () => {
    const { events, ending } = replay(name, worked);
    expect([ending.kind, replay(name, refused).ending.reason]).toEqual(["succeeded", "provider_error"]);
    expect(events.findLast(({ kind }) => kind === "cost").usd).toBeCloseTo(
      name === "codex" ? 0.0066 : 0.00837,
      6,
    );
  });

  test("no mutation throws, gives an event of the wrong shape, or makes its cost fall or leave the numbers", () => {
    const streams = fc.oneof(...[worked, refused, [...worked, ...RARE[name]]].map(withOneMutated));
    const rare = withOneMutated(RARE[name]).map((lines) => [...worked, ...lines]);
    const headless = fc.property(fc.oneof(streams, rare), PRICES, (lines, prices) => {
      const { events, ending } = replay(name, lines, prices);
      expectSound(events);
      if (ending.kind === "failed") expect(ending.detail).toBeTypeOf("string");
    });
    holds(headless, 300);
  });

  test("lines that it does not know change nothing about their neighbours", () => {
    const said = ({ events, ending }) => JSON.stringify([events.map(({ id, ...rest }) => rest), ending]);
    const expected = said(replay(name, worked));
    const unknown = fc.oneof(
      oddValue,
      fc.record({ type: fc.constant("new"), method: fc.constant("new"), params: oddValue }),
    );
    const property = fc.property(fc.array(fc.tuple(fc.nat(worked.length), unknown)), (strays) => {
      const lines = strays.reduce((before, [at, stray]) => before.toSpliced(at, 0, stray), worked);
      expect(said(replay(name, lines))).toBe(expected);
    });
    holds(property, 50);
  });
});

test.each(HARNESS_NAMES.filter((name) => findHarness(name).interactive))(
  "%s's signals from a terminal read as they ran, and no mutation of them gives an unsound event",
  (name) => {
    const signals = recorded(name, "terminal");
    expect(replay(name, signals, {}, true).events).toContainEqual({ kind: "summary", text: "Done." });
    holds(
      fc.property(withOneMutated(signals), PRICES, (lines, prices) =>
        expectSound(replay(name, lines, prices, true).events),
      ),
    );
  },
);

describe.each(["opencode", "gemini", "copilot", "qwen"])("%s, over ACP", (name) => {
  const worked = recorded(name, "headless");

  test("its recording reads as it ran, whatever lines it does not know are among them", async () => {
    const unknown = fc.oneof(
      oddValue,
      fc.record({ jsonrpc: fc.constant("2.0"), method: fc.constant("new") }),
    );
    const property = fc.asyncProperty(fc.array(fc.tuple(fc.nat(worked.length), unknown)), async (strays) => {
      const lines = strays.reduce((before, [at, stray]) => before.toSpliced(at, 0, stray), worked);
      const { events, ending } = await replayAcp(name, lines);
      expect(ending).toEqual({ kind: "succeeded" });
      const calls = events.flatMap((event) => (event.kind === "tool_call" ? event.call.text : []));
      expect(calls).toEqual(["touch ok.txt", "touch no.txt"]);
      expect(events).toContainEqual({ kind: "summary", text: "Done." });
    });
    await holds(property, 20);
  });

  test("no mutation throws, hangs, or gives an event of the wrong shape", async () => {
    // The SDK reports there each line that it passes over, and each error that a handler throws.
    const complaints = vi.spyOn(console, "error").mockImplementation(() => {});
    onTestFinished(() => complaints.mockRestore());
    const property = fc.asyncProperty(withOneMutated(worked), async (lines) => {
      const { events, ending } = await replayAcp(name, lines);
      expectSound(events);
      if (ending.kind === "failed") expect(ending.detail).toBeTypeOf("string");
    });
    await holds(property, 200);
    expect(complaints.mock.calls.map(([, about]) => about?.code)).not.toContain(INTERNAL_ERROR);
  });
});
