import type { Journal } from "../record/journal.ts";

const MAX_WARNINGS = 20;

/** Says it in the transcript, and adds it to the run's `warnings`. */
export function warn(journal: Journal, text: string): void {
  const { warnings } = journal.status;
  const warning = journal.safe(text);
  journal.say("note", text);
  if (warnings.length < MAX_WARNINGS && !warnings.includes(warning)) {
    journal.update({ warnings: [...warnings, warning] });
  }
}
