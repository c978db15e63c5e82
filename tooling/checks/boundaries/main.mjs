import { ROOT } from "../../lib/root.mjs";
import { readImports } from "./imports.mjs";
import { findLayerViolations } from "./layers.mjs";
import { findViolations } from "./rules.mjs";

const [root = ROOT] = process.argv.slice(2);
const imports = readImports(root);
const violations = [...findViolations(imports), ...findLayerViolations(imports)];
for (const violation of violations) console.error(violation);
process.exitCode = violations.length === 0 ? 0 : 1;
