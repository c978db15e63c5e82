import type { Progress } from "@warden/integrity";

const STEPS: Record<Progress["step"], string> = {
  verify: "verifying",
  "back-up": "backing up",
  compare: "checking the backup of",
  journal: "writing the journal for",
  rebuild: "rebuilding",
  install: "installing",
  report: "saving the report on",
};

export function progressText({ step, collection, done, total }: Progress): string {
  const share = done !== undefined && total ? `: ${Math.min(100, Math.floor((100 * done) / total))}%` : "";
  return `${STEPS[step]} ${collection ? `the collection ${collection}` : "the store"}${share}`;
}
