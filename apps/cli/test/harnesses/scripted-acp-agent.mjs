// An ACP agent for the cases that the real ones give no occasion for. The last `DO:name` in a prompt picks what it does,
// and its arguments switch on what it offers. It appends each message that it gets to the file in ACP_LOG.
import fs from "node:fs";
import { createInterface } from "node:readline";

const offers = (name) => process.argv.includes(name);
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const update = (change) => send({ method: "session/update", params: { sessionId: "s", update: change } });
const say = (text) => update({ sessionUpdate: "agent_message_chunk", content: { type: "text", text } });
const replies = new Map();
let action = "hello";
let prompts = 0;
let steered = () => {};
let cancelled = () => {};

function call(method, params) {
  const id = `call-${replies.size}`;
  send({ id, method, params: { sessionId: "s", ...params } });
  return new Promise((resolve) => replies.set(id, resolve));
}

async function isPermitted(toolCall) {
  const options = ["allow_always", "reject_once", "allow_once"].map((kind, at) => ({
    optionId: `option-${at}`,
    name: "An option",
    kind,
  }));
  const toolCallId = `tool-${replies.size}`;
  const { result } = await call("session/request_permission", {
    toolCall: { toolCallId, ...toolCall },
    options,
  });
  const isAllowed = result.outcome.optionId === "option-2";
  update({ sessionUpdate: "tool_call_update", toolCallId, status: isAllowed ? "completed" : "failed" });
  return isAllowed;
}

async function askModel(script) {
  const reply = await fetch(`${process.env.ANTHROPIC_BASE_URL}/v1/messages`, {
    method: "POST",
    headers: { "x-api-key": process.env.ANTHROPIC_API_KEY, "content-type": "application/json" },
    body: JSON.stringify({
      model: "claude-sonnet-4-5",
      tools: [{ name: "Bash" }],
      messages: [{ role: "user", content: `SCRIPT:${script}` }],
    }),
  });
  await reply.text();
  say(reply.ok ? "Answered." : "Something went wrong.");
}

/** Each may give the reply to the prompt. By default the turn ends as usual. */
const ACTIONS = {
  hello: () => say("Hello."),
  async noise() {
    console.log("not JSON at all");
    console.log('{"level":"info"}');
    update({ sessionUpdate: "of_a_later_version" });
    const { error } = await call("vendor/unknown", {});
    for (const chunk of ["It got ", `${error.code}`, "."]) say(chunk);
  },
  async edits() {
    for (const path of ["in/new.txt", "../outside.txt", ".git/config"])
      await isPermitted({ kind: "edit", title: path, locations: [{ path }] });
    say("Edited.");
  },
  async insist() {
    if (await isPermitted({ kind: "execute", title: "a command", rawInput: { command: "make" } }))
      say("Made.");
  },
  async wait() {
    say("Waiting.");
    await new Promise((resolve) => {
      steered = resolve;
    });
  },
  async linger() {
    const ended = new Promise((resolve) => {
      cancelled = resolve;
    });
    await Promise.all([ACTIONS.insist(), ended]);
    return { result: { stopReason: "cancelled" } };
  },
  bill() {
    const earlier = fs.readFileSync(process.env.ACP_LOG, "utf8").match(/DO:bill/g).length;
    update({
      sessionUpdate: "usage_update",
      used: 1,
      size: 9,
      cost: { amount: earlier / 4, currency: "USD" },
    });
    say("Billed.");
  },
  model: () => askModel("hello"),
  rejected: () => askModel("e401"),
  refuse: () => ({ result: { stopReason: "refusal" } }),
  login: () => ({ error: { code: -32000, message: "Authentication required" } }),
  broken: () => ({ error: { code: -32603, message: "Internal error", data: { details: "no disk" } } }),
  // Only an agent that is started with `limited` has a limit, which lifts after its first prompt if it is `brief`.
  task() {
    const wait = offers("brief") ? "1s" : "2h";
    if (offers("limited") && !(offers("brief") && prompts > 1))
      return { error: { code: 429, message: `You have exhausted your quota. It will reset after ${wait}.` } };
    fs.writeFileSync("done.txt", "done");
    say("Done.");
  },
  stray() {
    fs.writeFileSync("stray.txt", "stray");
    say("A plan.");
  },
  strayAndDie() {
    ACTIONS.stray();
    process.exit(3);
  },
  strayAndWait() {
    if (fs.existsSync("stray.txt")) return say("A plan.");
    ACTIONS.stray();
    return ACTIONS.wait();
  },
  full: () => ({ error: { code: -32603, message: "EDQUOT: disk quota exceeded" } }),
  die: () => process.exit(3),
};

const METHODS = {
  initialize: () => ({
    result: {
      protocolVersion: 1,
      agentCapabilities: { loadSession: offers("load") },
      _meta: { steering: { supported: offers("steering") } },
    },
  }),
  "session/new": () => {
    const options = [{ value: "vendor/big", name: "Big" }];
    const model = {
      id: "m",
      name: "Model",
      category: "model",
      type: "select",
      currentValue: "small",
      options,
    };
    return { result: { sessionId: "s", configOptions: [model] } };
  },
  "session/set_config_option": () => ({ result: { configOptions: [] } }),
  "session/load": () => {
    say("Replayed.");
    return { result: {} };
  },
  "session/prompt": async ({ prompt }) => {
    prompts += 1;
    action = [...prompt[0].text.matchAll(/DO:(\w+)/g)].at(-1)?.[1] ?? action;
    return (await ACTIONS[action]()) ?? { result: { stopReason: "end_turn" } };
  },
  "_session/steering": () => {
    setImmediate(steered);
    return { result: { outcome: "injected" } };
  },
};

// It outlasts a TERM until its turn is cancelled, so that the test can see what it was sent.
process.on("SIGTERM", () => action === "linger" || process.exit(143));

for await (const line of createInterface({ input: process.stdin })) {
  fs.appendFileSync(process.env.ACP_LOG, `${line}\n`);
  const { id, method, params, ...reply } = JSON.parse(line);
  if (method === undefined) replies.get(id)(reply);
  else if (method === "session/cancel") cancelled();
  else void Promise.resolve(METHODS[method](params)).then((answer) => send({ id, ...answer }));
}
