import { plainLine } from "@warden/base";
import type { HealthCheck } from "@warden/protocol";
import { hinted } from "../terminal/hints.ts";
import { paint, type Style } from "../terminal/style.ts";

const STYLES: Record<HealthCheck["status"], Style> = { ok: "green", warn: "yellow", fail: "red" };
const STATUS_WIDTH = 6;

export function describeChecks(checks: HealthCheck[]): string {
  const nameWidth = Math.max(...checks.map(({ name }) => name.length)) + 2;
  return checks
    .flatMap(({ name, status, detail, next_step }) => [
      paint(STYLES[status], status.padEnd(STATUS_WIDTH)) + name.padEnd(nameWidth) + plainLine(detail),
      ...(next_step
        ? [`${" ".repeat(STATUS_WIDTH + nameWidth)}next step: ${plainLine(hinted(next_step))}`]
        : []),
    ])
    .join("\n");
}
