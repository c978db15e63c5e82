import type { Switched } from "@warden/run-folder";

const HANDED_BACK =
  "The user has left the terminal and handed the work back to you, and the commands that you had running were stopped. " +
  "Check what is already done, then go on with the task until it is finished.";

/** What the agent is told after a takeover or a handback. It is empty if the agent is only to wait for its user. */
export function describeSwitch({ prompt, question }: Switched, isInteractive: boolean): string {
  const unanswered =
    question &&
    `You were restarted while this waited for the user's answer, so it was neither allowed nor denied:\n${question}\n` +
      "Make the call again if you still need it, and the user will be asked.";
  return [unanswered, prompt ?? (isInteractive ? null : HANDED_BACK)].filter(Boolean).join("\n\n");
}
