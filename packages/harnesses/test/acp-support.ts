import { type Conversation, type Ending, findHarness, type HarnessEvent } from "../src/index.ts";

export const EXIT = { code: 0, description: "exited", stderr: "" };
const ASSIGNMENT = {
  ...{ prompt: "work", cwdInside: "/work", model: null, instructions: null, checkout: null },
  ...{ allow: ["Bash(touch ok.txt)"], images: [], resumeSession: null },
};

/** Resolves once the adapter has greeted the agent. It denies every question. */
export async function converseAcp(
  name: string,
): Promise<{ conversation: Conversation; events: HarnessEvent[] }> {
  const events: HarnessEvent[] = [];
  let conversation: Conversation;
  await new Promise((send) => {
    conversation = findHarness(name).headless.converse(ASSIGNMENT, {
      send,
      emit(event: HarnessEvent) {
        events.push(event);
        if (event.kind === "question") conversation.answer(event.id, { allow: false, message: null });
      },
    });
  });
  return { conversation, events };
}

export async function replayAcp(
  name: string,
  lines: unknown[],
): Promise<{ events: HarnessEvent[]; ending: Ending }> {
  const { conversation, events } = await converseAcp(name);
  for (const line of lines) conversation.read(line);
  await conversation.drain();
  return { events, ending: conversation.conclude(EXIT) };
}
