import type { Forge } from "@warden/forges";
import { Redactor } from "@warden/secrets";
import type { GitRun } from "../../repos/workspaces/git-run.ts";
import type { Access } from "../../repos/workspaces/repositories.ts";
import type { IssueOrigin } from "../../runs/record.ts";
import { outcomeText, redacted } from "../messages.ts";
import { secretsOf } from "../secrets.ts";
import type { ChangeServices } from "../services.ts";

const MARK = "<!-- warden issue ";

/** Tells an issue how its run ended. It can be repeated. */
export async function reportOutcome(
  services: Pick<ChangeServices, "dataDir" | "environments" | "repositories">,
  forge: Forge,
  { run, number, origin }: { run: GitRun; number: number; origin: IssueOrigin },
  access: Access,
): Promise<void> {
  const redactor = new Redactor(await secretsOf(services, [run], access));
  const text = redactor.text(outcomeText(redacted(run, redactor), origin.withdrawn));
  await commentOnce(forge, number, origin.mark, text);
}

/** The comment carries its `key`, so one that got through before a crash, or with no reply, is found and not repeated. */
export async function commentOnce(forge: Forge, number: number, key: string, text: string): Promise<void> {
  const mark = `${MARK}${key} -->`;
  const comments = await forge.comments(number);
  if (!comments.some(({ body }) => body.includes(mark))) await forge.postComment(number, `${mark}\n${text}`);
}

export function isOwnIssueComment(body: string): boolean {
  return body.startsWith(MARK);
}
