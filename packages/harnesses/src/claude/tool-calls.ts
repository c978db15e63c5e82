import { USER_QUESTION } from "@warden/protocol";
import { asFields, asList, asText, type Fields } from "../common/fields.ts";
import type { Answer, ToolCall } from "../harness.ts";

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
  ["ExitPlanMode", "plan"],
]);

export function toolCall(id: unknown, name: unknown, input: unknown): ToolCall {
  const tool = asText(name) ?? "unknown";
  return { id: asText(id) ?? "", tool, input: input ?? null, text: describeInput(tool, input) };
}

/** The body of the reply to a permission prompt. */
export function permissionDecision(call: ToolCall, { allow, message }: Answer): Fields {
  if (!allow) return { behavior: "deny", message: message ?? "The operator denied this." };
  const input = asFields(call.input);
  if (call.tool !== USER_QUESTION || message === null) return { behavior: "allow" };
  const answers = Object.fromEntries(
    questionsIn(input).map(({ question }) => [asText(question) ?? "", message]),
  );
  return { behavior: "allow", updatedInput: { ...input, answers } };
}

/** What was said with an approval, if the decision has no room for it. It must go as a message. */
export function remarkWith({ tool }: ToolCall, { allow, message }: Answer): string | null {
  return allow && tool !== USER_QUESTION ? message : null;
}

function describeInput(tool: string, input: unknown): string {
  const fields = asFields(input);
  const field = MAIN_FIELD.get(tool);
  const text =
    tool === USER_QUESTION ? questionsIn(fields).map(describeQuestion).join("\n") : field && fields[field];
  return asText(text) ?? JSON.stringify(input ?? {});
}

function questionsIn(input: Fields): Fields[] {
  return asList(input.questions).map(asFields);
}

function describeQuestion({ question, options }: Fields): string {
  const labels = asList(options).flatMap((option) => asText(asFields(option).label) ?? []);
  return `${asText(question) ?? ""}${labels.length > 0 ? ` (${labels.join(" / ")})` : ""}`;
}
