import { USER_QUESTION } from "@warden/protocol";
import { asFields, asText, type Fields } from "../common/fields.ts";
import { describeQuestions, userQuestionsIn } from "../common/user-questions.ts";
import type { Answer, ToolCall } from "../harness.ts";

export const EXIT_PLAN_MODE = "ExitPlanMode";

/** The field that says what a call does. Any other tool is shown with all of its input. */
const MAIN_FIELD = new Map([
  ["Bash", "command"],
  ["Read", "file_path"],
  ["Edit", "file_path"],
  ["Write", "file_path"],
  ["NotebookEdit", "notebook_path"],
  ["WebFetch", "url"],
  ["WebSearch", "query"],
  ["Agent", "prompt"],
  [EXIT_PLAN_MODE, "plan"],
]);

export function toolCall(id: unknown, name: unknown, input: unknown): ToolCall {
  const call = { id: asText(id) ?? "", tool: asText(name) ?? "unknown", input: input ?? null };
  const fields = asFields(input);
  const questions = call.tool === USER_QUESTION ? userQuestionsIn(fields.questions) : [];
  if (questions.length > 0) return { ...call, text: describeQuestions(questions), questions };
  const field = MAIN_FIELD.get(call.tool);
  const main = asText(field && fields[field]);
  return {
    ...call,
    text: main ?? JSON.stringify(input ?? {}),
    ...(call.tool === "Bash" && main !== null && { command: main }),
    ...(call.tool === EXIT_PLAN_MODE && { needsPerson: true }),
  };
}

/** The body of the reply to a permission prompt. */
export function permissionDecision(call: ToolCall, { allow, message, replies }: Answer): Fields {
  if (!allow) return { behavior: "deny", message: message ?? "The operator denied this." };
  const input = asFields(call.input);
  if (call.tool === EXIT_PLAN_MODE) {
    // In a terminal, a bare approval leaves the dialog open, and the mode after it would ask about every edit.
    const mode = { type: "setMode", mode: "acceptEdits", destination: "session" };
    return { behavior: "allow", updatedInput: input, updatedPermissions: [mode] };
  }
  if (!call.questions || !replies) return { behavior: "allow" };
  const answers = Object.fromEntries(call.questions.map(({ text }, index) => [text, replies[index]]));
  return { behavior: "allow", updatedInput: { ...input, answers } };
}

/** What was said with an approval. The decision has no room for it, so it must go as a message. */
export function remarkWith({ allow, message }: Answer): string | null {
  return allow ? message : null;
}
