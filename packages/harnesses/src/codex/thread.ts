import { VERSION } from "@warden/base";
import type { Fields } from "../common/fields.ts";
import type { Assignment } from "../harness.ts";

export const GREETING = {
  clientInfo: { name: "warden", version: VERSION },
  capabilities: {
    experimentalApi: true,
    // Each comes again, whole, in the item that it belongs to.
    optOutNotificationMethods: ["rawResponseItem/completed", "item/commandExecution/outputDelta"],
  },
};

/** The request that starts the conversation, or opens the earlier one. */
export function threadRequest(assignment: Assignment): [method: string, params: Fields] {
  const { model, instructions, permissions, resumeSession, isPlanning } = assignment;
  const settings = {
    model,
    config: {
      // Otherwise a message cuts off the reply in flight, whose usage is then never reported.
      "features.instant_interrupt": false,
      // A goal promises further turns, but a headless run is over when its turn is.
      "features.goals": false,
      // Under the other modes no one is there to reply.
      ...(permissions !== "ask" && { "tools.experimental_request_user_input.enabled": false }),
    },
    developerInstructions: instructions,
    // What stays inside its sandbox needs no prompt. `never` would refuse the rest, and not allow it.
    approvalPolicy: "on-request",
    approvalsReviewer: "user",
    sandbox: isPlanning ? "read-only" : permissions === "all" ? "danger-full-access" : "workspace-write",
  };
  // Raw events tell a reply's usage before its tool calls run.
  if (resumeSession === null) return ["thread/start", { ...settings, experimentalRawEvents: true }];
  return ["thread/resume", { ...settings, threadId: resumeSession, cwd: ".", excludeTurns: true }];
}
