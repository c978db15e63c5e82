import { formatDuration, isWardenError, toWardenError } from "@warden/base";
import { type Client, NoDaemonError, withSkew } from "@warden/client";
import type { Diagnosis, HealthCheck } from "@warden/protocol";
import type { Context } from "../context.ts";

export type Examination = Diagnosis & { healthy: boolean };

// With a client's check on the daemon's pulse, a frozen daemon is given up on after twice this.
const PATIENCE_MS = 2500;

/** The daemon's own report, checked against probes that do not go through it. Every probe has a deadline. */
export async function examine(context: Context, onProgress: (text: string) => void): Promise<Examination> {
  const { target } = context;
  const [told, probed] = await Promise.all([
    askDaemon(context.connect(target, PATIENCE_MS)).catch((error: unknown) => {
      // A daemon that refuses a token is not at fault.
      if (target.kind === "url" && isWardenError(error, "unauthorized", "forbidden")) throw error;
      return daemonFailure(error);
    }),
    target.kind === "socket" ? context.offline.run("diagnose", {}, onProgress) : null,
  ]);
  const report = "checks" in told ? confirmed(told, probed) : withoutDaemon(told, probed);
  return { healthy: report.checks.every(({ status }) => status !== "fail"), ...report };
}

async function askDaemon(client: Client): Promise<Diagnosis> {
  const [store, programs] = await Promise.all([client.call("verifyStore"), client.call("programs")]);
  const { checks, tmux } = await client.call("health");
  return withSkew({ checks: [...checks, ...programs.checks], tmux, findings: store.failures }, client.skew);
}

function daemonFailure(thrown: unknown): HealthCheck {
  const { message, nextStep } = toWardenError(thrown);
  if (thrown instanceof NoDaemonError)
    return { name: "daemon", status: "fail", detail: message, next_step: nextStep };
  const detail = `it gave no report within ${formatDuration(2 * PATIENCE_MS)}: ${message}`;
  return {
    name: "daemon",
    status: "fail",
    detail,
    next_step: "replace it with `warden daemon restart`; runs go on",
  };
}

/** A probe's failure overrules a daemon that has not noticed yet. The lock's owner is that daemon, and no fault. */
function confirmed(told: Diagnosis, probed: Diagnosis | null): Diagnosis {
  const checks = new Map(told.checks.map((check) => [check.name, check]));
  for (const check of probed?.checks ?? []) {
    const isNews = check.status === "fail" && checks.get(check.name)?.status !== "fail";
    if (isNews && check.name !== "agent store") checks.set(check.name, check);
  }
  return { ...told, checks: [...checks.values()] };
}

function withoutDaemon(failure: HealthCheck, probed: Diagnosis | null): Diagnosis {
  const starting = {
    detail: `it is starting: ${probed?.verifying}`,
    next_step: "ask again in a few seconds",
  };
  const daemon = probed?.verifying ? { ...failure, ...starting } : failure;
  const tmux = probed?.tmux ?? {
    binary: null,
    version: null,
    socket: "",
    server_pid: null,
    expected: null,
    seen: null,
  };
  const unknown = ["sight", "leaks"].map(
    (name): HealthCheck => ({
      name,
      status: "warn",
      detail: "not known without the daemon",
      next_step: null,
    }),
  );
  return { checks: [daemon, ...(probed?.checks ?? []), ...unknown], tmux, findings: probed?.findings ?? [] };
}
