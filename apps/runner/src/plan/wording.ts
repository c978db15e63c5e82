import type { PlanProgress } from "@warden/run-folder";

export const PLAN_ONLY =
  "For now, only make a plan. Read what you need, and change nothing. " +
  "End with the whole plan as your last message. The user will approve it or send it back.";

/** Each of these repeats the plan, since the conversation that made it may be gone. */
export function describeFeedback(plan: string, words: string): string {
  return `You proposed this plan:\n\n${plan}\n\nThe user sent it back, and said: ${words}`;
}

export function describeApproval({ text, remark }: Extract<PlanProgress, { stage: "approved" }>): string {
  return [
    "The user has approved this plan, and you may now make changes. Carry out whatever is not yet done of it.",
    text,
    ...(remark === null ? [] : [`With the approval, the user said: ${remark}`]),
  ].join("\n\n");
}
