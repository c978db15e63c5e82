import { abridge, plainLine, type RunEvent } from "@warden/protocol";
import { paint } from "../terminal/style.ts";

const MAX_VALUE = 200;

export function eventLine({ seq, time, type, data }: RunEvent): string {
  const { state, text, ...rest } = data;
  const pairs = Object.entries(rest)
    .filter(([, value]) => value !== null)
    .map(([key, value]) => `${key}=${brief(value)}`);
  const words = [
    ...[state, text].filter((value) => value !== undefined).map(brief),
    paint("dim", pairs.join(" ")),
  ];
  return `${String(seq).padStart(4)}  ${paint("dim", plainLine(time))}  ${plainLine(type).padEnd(11)}  ${words.join(" ")}`;
}

function brief(value: unknown): string {
  return abridge(plainLine(typeof value === "string" ? value : JSON.stringify(value)), MAX_VALUE);
}
