import { plainLine } from "@warden/base";
import { describeEvent } from "@warden/presentation";
import type { RunEvent } from "@warden/protocol";
import { paint } from "../terminal/style.ts";

export function eventLine(event: RunEvent): string {
  const { seq, time, type } = event;
  const { gist, rest } = describeEvent(event);
  const words = [gist, paint("dim", rest)].filter(Boolean);
  return `${String(seq).padStart(4)}  ${paint("dim", plainLine(time))}  ${plainLine(type).padEnd(11)}  ${words.join(" ")}`;
}
