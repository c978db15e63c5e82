import { VERSION } from "@warden/base";
import type { HealthCheck, HealthReport } from "@warden/protocol";

/** What makes each of warden's programs the daemon's version, when the daemon is the newer. */
const CATCH_UP: Record<string, string> = {
  tui: "quit and open the dashboard again",
  mcp: "restart this MCP server",
};

/** Null if the daemon is the same version as `program`, the client. */
export function versionSkew(program: string, daemonVersion: string | undefined): HealthCheck | null {
  if (daemonVersion === undefined || daemonVersion === VERSION) return null;
  const detail = `this is warden ${VERSION}, and the daemon is ${daemonVersion}`;
  return { name: "version", status: "warn", detail, next_step: nextStep(program, daemonVersion) };
}

export function withSkew<Report extends Pick<HealthReport, "checks">>(
  report: Report,
  skew: HealthCheck | null,
): Report {
  return skew ? { ...report, checks: [skew, ...report.checks] } : report;
}

function nextStep(program: string, daemonVersion: string): string {
  if (program === "web") return "reload the page";
  if (isOlder(daemonVersion, VERSION))
    return `run \`warden daemon restart\` where the daemon is, with ${VERSION} installed; runs go on`;
  const catchUp = CATCH_UP[program];
  return catchUp
    ? `${catchUp}, with ${daemonVersion} installed`
    : `install ${daemonVersion} here; or, to take the daemon back to ${VERSION}, run \`warden daemon restart\``;
}

// A release comes after its pre-releases.
function isOlder(version: string, other: string): boolean {
  const sortable = (text: string): string => (text.includes("-") ? text : `${text}-zzz`);
  return sortable(version).localeCompare(sortable(other), "en", { numeric: true }) < 0;
}
