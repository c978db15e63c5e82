import { formatDuration } from "@warden/base";
import { type Tone, usd } from "@warden/presentation";
import type { HealthCheck } from "@warden/protocol";
import type { FleetState } from "./fleet-state.ts";

export interface Notice {
  text: string;
  tone: Tone;
}

export interface Banner extends Notice {
  /** The cause, where `text` does not give it. */
  detail: string | null;
  nextStep: string | null;
}

export function chipOf(state: FleetState): Notice {
  const { connection } = state;
  if (connection === "connecting") return { text: "connecting ○", tone: "dim" };
  if (connection === "degraded") return { text: "degraded ●", tone: "red" };
  if (connection === "blind") return { text: "tmux blind ◐", tone: "red" };
  if (connection !== "live") return { text: `${connection} ✗`, tone: "red" };
  const check = worstCheck(state);
  if (!check) return { text: "healthy ✓", tone: "green" };
  return check.status === "fail"
    ? { text: "unhealthy ✗", tone: "red" }
    : { text: "warning !", tone: "yellow" };
}

/** What is wrong, if anything is. */
export function bannerOf(state: FleetState): Banner | null {
  const { connection, problem } = state;
  if (problem) {
    const { message, nextStep } = problem;
    return connection === "degraded"
      ? { text: "session store degraded — run warden doctor", tone: "red", detail: message, nextStep }
      : { text: message, tone: "red", detail: null, nextStep };
  }
  const check = worstCheck(state);
  if (!check) return null;
  const tone = check.status === "fail" ? "red" : "yellow";
  return { text: `${check.name}: ${check.detail}`, tone, detail: null, nextStep: check.next_step };
}

/** A `+` says that some runs' costs are unknown, and are left out. */
export function spendOf({ spend }: FleetState): Notice | null {
  if (!spend) return null;
  const { cost_usd, unknown_runs } = spend.today;
  const budget = spend.budgets.find(({ project }) => project === null);
  const known = cost_usd === 0 ? "$0" : cost_usd === null ? "$?" : usd(cost_usd);
  const amount = known + (cost_usd !== null && unknown_runs > 0 ? "+" : "");
  const text = `${amount}${budget ? ` of $${budget.max_usd_per_day}` : ""} today`;
  return { text, tone: budget && budget.left_usd <= 0 ? "yellow" : "dim" };
}

/** Null while the fleet is current. */
export function stalenessOf({ staleSince }: FleetState, now = Date.now()): string | null {
  if (staleSince === null) return null;
  return `last complete fleet, ${formatDuration(Math.max(1000, now - staleSince))} old`;
}

function worstCheck({ health }: FleetState): HealthCheck | undefined {
  const checks = health?.checks ?? [];
  return checks.find(({ status }) => status === "fail") ?? checks.find(({ status }) => status === "warn");
}
