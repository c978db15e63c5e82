import { once } from "node:events";
import { plainLine, visibleText, type WardenError } from "@warden/base";
import { hinted } from "./hints.ts";
import { paint } from "./style.ts";

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(toJson(value, process.stdout.isTTY ? 2 : 0));
}

/** JSON leaves some control characters as they are. Spelled out, they parse the same and cannot steer a terminal. */
export function toJson(value: unknown, indent = 0): string {
  return visibleText(JSON.stringify(value, null, indent));
}

/** For the person, so on stderr: a script that reads stdout never sees it. */
export function note(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function printError({ message, nextStep }: WardenError): void {
  note(
    `${paint("red", "warden:", process.stderr)} ${plainLine(message)}\nnext step: ${plainLine(hinted(nextStep))}`,
  );
}

export function printWarning(text: string, nextStep?: string | null): void {
  note(`${paint("yellow", "warning:", process.stderr)} ${plainLine(text)}`);
  if (nextStep) note(`next step: ${plainLine(hinted(nextStep))}`);
}

export function noteConnection(isConnected: boolean): void {
  if (!isConnected) note("the daemon has gone away; waiting for it to return");
}

export function noteOutage({ message }: WardenError): void {
  printWarning(`${message}; waiting`);
}

/** Writes no faster than the reader reads. */
export async function writeTo(stream: NodeJS.WriteStream, chunk: string | Uint8Array): Promise<void> {
  if (!stream.write(chunk)) await once(stream, "drain");
}
