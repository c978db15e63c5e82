import { type Fleet, until } from "@warden/test-kit";

/** Only a subscription has usage limits. */
export const SUBSCRIPTION = { ANTHROPIC_API_KEY: "", CLAUDE_CODE_OAUTH_TOKEN: "dummy" };

export function secondsFromNow(seconds: number): number {
  return Math.floor(Date.now() / 1000) + seconds;
}

/** A step of a script at which every provider says that the subscription is used up until `reset`. */
export function usageLimit(reset: number) {
  const headers = {
    "x-codex-primary-used-percent": "100",
    "x-codex-primary-reset-at": `${reset}`,
    "anthropic-ratelimit-unified-status": "rejected",
    "anthropic-ratelimit-unified-reset": `${reset}`,
    "anthropic-ratelimit-unified-5h-utilization": "1",
    "anthropic-ratelimit-unified-5h-reset": `${reset}`,
    "anthropic-ratelimit-unified-representative-claim": "five_hour",
  };
  return { status: 429, errorType: "usage_limit_reached", error: { resets_at: reset }, headers };
}

export function untilWaiting(fleet: Fleet, id: string) {
  return fleet.when(id, "waits for the limit", (run) => run.waiting_for === "usage_limit");
}

export async function untilLimited(fleet: Fleet, body: object): Promise<string> {
  const id = await fleet.post(body);
  // It shows as `rate_limited` sooner, while its harness still retries.
  await until(
    `run ${id} is at its limit`,
    async () => (await fleet.get("/api/v1/spend")).usage_limits.length > 0,
  );
  return id;
}
