import { type ChangeDecision, nameOfChange } from "@warden/presentation";
import type { Caller, Change, Run, RunSpecInput } from "@warden/protocol";
import type { Client } from "./client.ts";

/** Acts on a change as a screen showed it, and says what came of that. A tip that has moved since then is refused. */
export async function actOnChange(
  client: Client,
  action: ChangeDecision,
  change: Change,
  caller?: Caller,
): Promise<string> {
  const [id, name, head] = [latestRunOf(change), nameOfChange(change), change.head ?? undefined];
  switch (action) {
    case "land": {
      const [landing] = (await client.call("land", { body: { runs: [id], head, caller } })).landings;
      return landing
        ? `${name} is number ${landing.position} in the queue for ${landing.target}`
        : `${name} was queued`;
    }
    case "merge": {
      // The confirmation named the repository, so the caller's own checkout must not be chosen in its place.
      const merged = await client.call("merge", { id, body: { head, into: change.repo, caller } });
      const done = merged.result === "applied" ? "is applied, and not committed, on" : "is merged into";
      return [`${name} ${done} ${merged.branch}`, ...merged.warnings.map((each) => `warning: ${each}`)].join(
        "\n",
      );
    }
    case "dequeue":
      return `${name} will not land on ${(await client.call("cancelLanding", { id })).target}`;
    case "propose":
    case "deliver": {
      const pr = action === "propose" || undefined;
      const { git } = await client.call("deliver", { id, body: { pr, head, caller } });
      return git?.pr_url
        ? `delivered: ${git.pr_url}`
        : `${change.branch} is ${git?.pushed ? "pushed" : "saved"}`;
    }
    case "watch":
      return `watching ${(await client.call("watch", { id, body: { caller } })).pr?.url}`;
    case "unwatch":
      await client.call("unwatch", { id });
      return `${name} is not watched`;
    case "discard":
      await client.call("discard", { id, body: {} });
      return `${name} is discarded`;
  }
}

/** `text` is a prompt, or a script if the change has no conversation. */
export function continueChange(
  client: Client,
  change: Change,
  text: string,
  options: RunSpecInput = {},
): Promise<Run> {
  const task = change.agent === "shell" ? { command: ["sh", "-c", text] } : { prompt: text };
  return client.call("continue", { id: latestRunOf(change), body: { ...options, ...task } });
}

export function latestRunOf({ id, runs }: Change): string {
  return runs.at(-1) ?? id;
}
