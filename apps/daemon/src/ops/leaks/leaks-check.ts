import { countOf } from "@warden/base";
import type { HealthCheck } from "@warden/protocol";
import { fail, ok, warn } from "../check.ts";
import type { ServerLoad } from "./server-load.ts";
import type { Tally } from "./survey.ts";

export const LEAKS = "leaks";

const EXAMPLES = 3;
const BUSY_CPU = 0.8;
const DESCRIPTORS = { warn: 0.7, fail: 0.9 };

export function leaksCheck(tallies: Tally[], load: ServerLoad | null, isOutOfPanes: boolean): HealthCheck {
  const leaking = tallies.filter(({ strays }) => strays.length > 0);
  const counts = tallies.map(({ noun, total }) => countOf(total, ...noun)).join(", ");
  const detail = [...leaking.map(describeStrays), counts, describeLoad(load)].filter(Boolean).join("; ");
  const nextStep =
    leaking.map((tally) => tally.nextStep).join("; ") || "`warden rescue reap` ends finished panes";

  const usedShare = (load?.descriptors ?? 0) / (load?.descriptorLimit ?? Number.POSITIVE_INFINITY);
  if (isOutOfPanes) return fail(LEAKS, `tmux.max_panes is used up, so no run can start: ${detail}`, nextStep);
  if (usedShare >= DESCRIPTORS.fail) return fail(LEAKS, detail, nextStep);
  const isStrained = usedShare >= DESCRIPTORS.warn || (load?.cpuShare ?? 0) >= BUSY_CPU;
  return leaking.length > 0 || isStrained ? warn(LEAKS, detail, nextStep) : ok(LEAKS, detail);
}

export function describeLoad(load: ServerLoad | null): string | null {
  if (!load) return null;
  const { cpuShare, descriptors, descriptorLimit } = load;
  const figures = [
    cpuShare !== null && `${Math.round(cpuShare * 100)}% CPU`,
    descriptors !== null &&
      `${descriptors}${descriptorLimit ? ` of ${descriptorLimit}` : ""} file descriptors`,
  ].filter(Boolean);
  return figures.length > 0 ? `tmux uses ${figures.join(" and ")}` : null;
}

function describeStrays({ noun: [one, many], strays }: Tally): string {
  const examples = [...strays.slice(0, EXAMPLES), ...(strays.length > EXAMPLES ? ["…"] : [])];
  return `${countOf(strays.length, `stray ${one}`, `stray ${many}`)}: ${examples.join(", ")}`;
}
