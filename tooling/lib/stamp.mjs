import { createHash } from "node:crypto";
import fs from "node:fs";

// A stamp is a file that says which inputs a step last finished with.

export function hasStamp(file, inputs) {
  return fs.existsSync(file) && fs.readFileSync(file, "utf8") === digest(inputs);
}

export function writeStamp(file, inputs) {
  fs.writeFileSync(file, digest(inputs));
}

function digest(inputs) {
  return createHash("sha256").update(JSON.stringify(inputs)).digest("hex");
}
