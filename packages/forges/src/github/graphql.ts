import type { Octokit } from "@octokit/core";
import { messageOf, WardenError } from "@warden/base";
import type { ForgeSite } from "../forge.ts";
import { ForgeError } from "../forge-error.ts";

/** Asks GitHub's GraphQL API, which reports most failures in a reply of 200. */
export async function query<Data>(
  octokit: Octokit,
  site: ForgeSite,
  text: string,
  variables: Record<string, unknown>,
): Promise<Data> {
  try {
    return await octokit.graphql<Data>(text, variables);
  } catch (error) {
    if (error instanceof WardenError) throw error;
    throw new ForgeError(site, null, { status: 200, message: messageOf(error) });
  }
}
