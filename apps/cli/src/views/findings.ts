import { countOf, plainLine } from "@warden/base";
import type { AdvisedFinding } from "@warden/protocol";
import { paint } from "../terminal/style.ts";

const IDS_SHOWN = 8;

/** Each finding, followed by the exact command that deals with it. */
export function describeFindings(findings: AdvisedFinding[]): string[] {
  return findings.map(({ severity, file, offset, message, ids, command }) => {
    const place = `${file ?? "the store"}${offset === null ? "" : `, byte ${offset}`}`;
    return [
      `${paint(severity === "info" ? "dim" : "red", severity)} ${plainLine(`${place}: ${message}`)}`,
      ids.length > 0 && `affects ${listIds(ids)}`,
      command !== null && `run: ${paint("bold", plainLine(command))}`,
    ]
      .filter(Boolean)
      .join("\n  ");
  });
}

export function listIds(ids: string[]): string {
  const more = ids.length > IDS_SHOWN ? ", … (--json has them all)" : "";
  return `${countOf(ids.length, "record")}: ${plainLine(ids.slice(0, IDS_SHOWN).join(", "))}${more}`;
}
