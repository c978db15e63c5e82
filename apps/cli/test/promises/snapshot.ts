import fs from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { BREAKS } from "./compare-surfaces.ts";

const FOLDER = path.join(import.meta.dirname, "../fixtures/promises");
const IS_RECORDING = process.env.WARDEN_RECORD_PROMISES === "1";

/** Breaks come first, so recording never writes one. */
export function holdPromise(name, surface, { folder = FOLDER, isRecording = IS_RECORDING } = {}) {
  const file = path.join(folder, `${name}.json`);
  const text = `${JSON.stringify(surface, null, 1)}\n`;
  if (fs.existsSync(file)) {
    const breaks = BREAKS[name](JSON.parse(fs.readFileSync(file, "utf8")), JSON.parse(text));
    if (breaks.length > 0) throw new Error(`this breaks what ${name}.json promises:\n${breaks.join("\n")}`);
  }
  keepCurrent(file, text, isRecording);
}

export function keepCurrent(file, text, isRecording = IS_RECORDING) {
  if (isRecording) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }
  const recorded = fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "";
  expect(recorded === text, `${path.basename(file)} is out of date: run \`npm run promises\``).toBe(true);
}
