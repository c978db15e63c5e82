import path from "node:path";
import type { Assignment, Invocation } from "../harness.ts";

const FILE_NAME = "plan.mjs";
const EXTENSION = `// Blocks every tool that does more than read, while Pi makes a plan for warden.
const READING = ["read", "grep", "find", "ls"];
const reason = "Until the user has approved your plan, you can use only these tools: " + READING.join(", ");

export default (pi) =>
  pi.on("tool_call", ({ toolName }) => (READING.includes(toolName) ? undefined : { block: true, reason }));
`;

/** The other tools are blocked, and not taken away, because a session remembers its tools when the work begins. */
export function readOnlyTools({ isPlanning, scratchDir }: Assignment): Pick<Invocation, "args" | "files"> {
  if (!isPlanning) return { args: [], files: {} };
  return {
    args: ["--extension", path.join(scratchDir, FILE_NAME), "--tools", "+grep,+find,+ls"],
    files: { [FILE_NAME]: EXTENSION },
  };
}
