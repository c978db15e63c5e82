import path from "node:path";
import { SIGNAL_FILES, SIGNALS_VARIABLE } from "../../common/hook-script.ts";
import type { Interactive } from "../../interactive.ts";
import { trustFromCheckout } from "../checkout.ts";
import { imageContent } from "../content.ts";
import { INTERRUPT_FILE, MESSAGE_PREFIX, PiFollower } from "./follower.ts";

const EXTENSION = `// Tells warden's runner what Pi does, and gives Pi the messages that the runner leaves in this folder.
import { execFile } from "node:child_process";
import fs from "node:fs";

const dir = process.env.${SIGNALS_VARIABLE};
const PASSED_ON = ["agent_start", "agent_settled", "message_end", "session_compact", "ui_prompt_start", "ui_prompt_end"];
const START_PATIENCE_MS = 5000;
let previous = Promise.resolve();
const passedOnUsage = new Set();

function signal(event, ...flags) {
  const input = JSON.stringify(event);
  const run = (done) =>
    execFile("/bin/sh", [dir + "/signal.sh", "event", ...flags], () => done()).stdin.on("error", () => {}).end(input);
  previous = previous.then(() => new Promise(run));
  return previous;
}

// No event tells an extension of another's appendUsage, so the session is read. Older entries are an earlier process's.
function passOnUsage({ sessionManager }) {
  for (const entry of sessionManager.getEntries()) {
    if (entry.type !== "usage" || passedOnUsage.has(entry.id)) continue;
    passedOnUsage.add(entry.id);
    if (Date.parse(entry.timestamp) >= performance.timeOrigin) signal({ type: "entry_appended", entry });
  }
  return previous;
}

// The attached images go with the first message, which is the prompt.
function withImages(text) {
  const file = dir + "/images.json";
  if (!fs.existsSync(file)) return text;
  const images = JSON.parse(fs.readFileSync(file, "utf8"));
  fs.rmSync(file);
  return [{ type: "text", text }, ...images];
}

export default function (pi) {
  let poll;
  let startingSince = 0;

  function takeMessage(context) {
    const [name] = fs.readdirSync(dir).filter((each) => each.startsWith("${MESSAGE_PREFIX}")).sort();
    // A message must not overtake the one that is starting a turn.
    if (Date.now() - startingSince < START_PATIENCE_MS) return;
    if (startingSince > 0) signal({ type: "not_started" });
    startingSince = 0;
    if (!name) return;
    const text = fs.readFileSync(dir + "/" + name, "utf8");
    fs.rmSync(dir + "/" + name);
    if (context.isIdle()) startingSince = Date.now();
    else signal({ type: "queued", name });
    pi.sendUserMessage(withImages(text), { deliverAs: "steer" });
  }

  function takeInterrupt(context) {
    if (!fs.existsSync(dir + "/${INTERRUPT_FILE}")) return;
    fs.rmSync(dir + "/${INTERRUPT_FILE}");
    if (!context.isIdle()) context.abort();
  }

  function describeModel({ model, modelRegistry }) {
    const brief = ({ provider, id, cost }) => ({ provider, id, cost });
    const peers = modelRegistry.getAvailable().filter(({ provider }) => provider === model?.provider);
    return { model: model && brief(model), available: peers.map(({ provider, id }) => ({ provider, id })) };
  }

  for (const type of PASSED_ON) pi.on(type, (event) => signal(event));
  pi.on("agent_start", () => void (startingSince = 0));
  // The runner replies once it has counted all that came before, and not if that reached the cap.
  pi.on("before_provider_request", (_, context) => {
    passOnUsage(context);
    return signal({ type: "request" }, "wait");
  });
  pi.on("model_select", ({ type }, context) => signal({ type, ...describeModel(context) }));
  pi.on("session_start", ({ type }, context) => {
    clearInterval(poll);
    poll = setInterval(() => {
      if (!fs.existsSync(dir)) return;
      passOnUsage(context);
      takeInterrupt(context);
      takeMessage(context);
    }, 200).unref();
    return signal({ type, id: context.sessionManager.getSessionId(), ...describeModel(context) });
  });
  pi.on("session_shutdown", (_, context) => {
    clearInterval(poll);
    return passOnUsage(context);
  });
}
`;

export const piInteractive: Interactive = {
  invocation(assignment) {
    const { model, instructions, resumeSession, hasMoved, scratchDir, images, userArgs } = assignment;
    const trust = trustFromCheckout(assignment);
    return {
      args: [
        ...["--extension", path.join(scratchDir, "warden.mjs")],
        ...trust.args,
        ...(model === null ? [] : ["--model", model]),
        ...(instructions === null ? [] : ["--append-system-prompt", instructions]),
        ...(resumeSession === null ? [] : [hasMoved ? "--fork" : "--session", resumeSession]),
        ...userArgs,
      ],
      env: {},
      files: {
        ...SIGNAL_FILES,
        ...trust.files,
        "warden.mjs": EXTENSION,
        ...(images.length > 0 && { "images.json": JSON.stringify(imageContent(images)) }),
      },
      // As an argument, one that starts with @ would name a file.
      hasPrompt: false,
    };
  },
  follow: (assignment, link) => new PiFollower(assignment, link),
  input: null,
  hidesQuestions: false,
  busySign: /[\u2800-\u28ff] Working/,
  conversationGone: /No session found/,
};
