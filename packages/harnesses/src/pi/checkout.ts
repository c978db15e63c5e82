import path from "node:path";
import type { Environment } from "@warden/protocol";
import { type Fields, parseFields } from "../common/fields.ts";
import { folderOf, readUserFile } from "../common/user-files.ts";
import type { Assignment, Checkout, Invocation } from "../harness.ts";

export const PI_FOLDER = { path: ".pi/agent", variable: "PI_CODING_AGENT_DIR" };

/** Gives the workspace the trust that the checkout has. `--approve` would also cover any folder that Pi moves to. */
export function trustFromCheckout({
  checkout,
  env,
  scratchDir,
}: Assignment): Pick<Invocation, "args" | "files"> {
  const isTrusted = checkout && decide(checkout, env);
  if (!checkout || isTrusted === null) return { args: [], files: {} };
  const extension = `// Answers for the run's directory as the user has answered for their checkout.
import fs from "node:fs";

export default (pi) =>
  pi.on("project_trust", ({ cwd }) => ({
    trusted: fs.realpathSync(cwd) === ${JSON.stringify(checkout.cwd)} ? "${isTrusted ? "yes" : "no"}" : "undecided",
  }));
`;
  return { args: ["--extension", path.join(scratchDir, "trust.mjs")], files: { "trust.mjs": extension } };
}

/** Null if Pi will come to the same answer by itself. */
function decide({ root, workspace, cwd }: Checkout, env: Environment): boolean | null {
  const read = (name: string): Fields => parseFields(readUserFile(path.join(folderOf(PI_FOLDER, env), name)));
  const decisions = read("trust.json");
  const decision = nearest(decisions, path.join(root, path.relative(workspace, cwd)));
  if (decision !== null || nearest(decisions, cwd) === null) return decision;
  // The workspace lies under a folder that the user has decided on, and the checkout does not.
  return read("settings.json").defaultProjectTrust === "always";
}

function nearest(decisions: Fields, folder: string): boolean | null {
  const decision = decisions[folder];
  if (typeof decision === "boolean") return decision;
  return folder === path.dirname(folder) ? null : nearest(decisions, path.dirname(folder));
}
