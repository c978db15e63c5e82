import { ROOT } from "../../lib/root.mjs";
import { readImports } from "./imports.mjs";
import { findViolations } from "./rules.mjs";

const [root = ROOT] = process.argv.slice(2);
const violations = findViolations(readImports(root));
for (const violation of violations) console.error(violation);
process.exitCode = violations.length === 0 ? 0 : 1;
