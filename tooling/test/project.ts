import fs from "node:fs";
import path from "node:path";
import { scratchDir } from "../test-kit/src/index.ts";

/** Writes files, all executable, below `root`, and returns it. */
export function writeFiles(files: Record<string, string>, root = scratchDir()) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), text, { mode: 0o755 });
  }
  return root;
}
