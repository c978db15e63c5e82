import { TOKEN_VARIABLES } from "@warden/forges";
import type { Plan } from "./new-record.ts";

/**
 * The forge tokens that a run's work is not given, since text from a forge may steer it. That text stays in a conversation and in
 * what is made from it, so follow-ups and children are held to the same. A variable that the user names is the user's choice.
 */
export function withheldTokens({ issue, followUp, parent, spec, agent }: Plan): string[] | undefined {
  const sources = [followUp?.earlier, followUp?.continues, parent];
  if (!issue && !followUp?.feedback && !sources.some((run) => run?.internal.withheld)) return undefined;
  const named = { ...agent.env, ...spec.env };
  return TOKEN_VARIABLES.filter((name) => named[name] === undefined);
}
