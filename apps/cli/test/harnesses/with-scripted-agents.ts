import fs from "node:fs";
import { Fleet } from "@warden/test-kit";

const AGENT = new URL("scripted-acp-agent.mjs", import.meta.url).pathname;

export function scripted(...offers: string[]) {
  return { harness: "acp", command: [process.execPath, AGENT, ...offers] };
}

/** A started fleet with these agents, and the prompts that the scripted ones have had. */
export async function withScriptedAgents(config: object) {
  const fleet = new Fleet({ config });
  fleet.env.ACP_LOG = fleet.file("acp.ndjson");
  await fleet.start();
  const prompts = (): string[] =>
    fs
      .readFileSync(fleet.env.ACP_LOG, "utf8")
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line))
      .flatMap(({ method, params }) => (method === "session/prompt" ? params.prompt[0].text : []));
  return { fleet, repo: fleet.repo(), prompts };
}
