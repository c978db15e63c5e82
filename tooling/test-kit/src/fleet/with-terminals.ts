import fs from "node:fs";
import path from "node:path";
import { until } from "../until.ts";
import { withAgents } from "./with-agents.ts";

/** As `withAgents`, for a user who has been through the harnesses' first-run dialogs and trusts the repository. */
export async function withTerminals(options) {
  const { fleet, model, repo } = await withAgents(options);
  const claude = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: ["dummy"] },
    projects: { [repo]: { hasTrustDialogAccepted: true } },
  };
  fs.writeFileSync(path.join(fleet.home, ".claude.json"), JSON.stringify(claude));
  const codex = `[projects.${JSON.stringify(repo)}]\ntrust_level = "trusted"\n`;
  fs.appendFileSync(path.join(fleet.home, ".codex/config.toml"), codex);
  return { fleet, model, repo };
}

/** Dispatches an interactive run, and returns what its operator, and a person at its pane, can do. */
export async function startInteractive(fleet, body) {
  const id = await fleet.post({ interactive: true, ...body });
  await fleet.running(id);
  const target = async () => ["-t", `=${(await fleet.get(`/api/v1/runs/${id}/terminal`)).session}:`];
  const tmux = async (command, ...args) => fleet.tmux(command, ...(await target()), ...args);
  const screen = () => tmux("capture-pane", "-p");
  const post = (action, sent = {}) => fleet.api(`/api/v1/runs/${id}/${action}`, { body: sent });
  return {
    id,
    tmux,
    screen,
    post,
    keys: (...keys) => tmux("send-keys", ...keys),
    shows: (pattern) => until(`its pane shows ${pattern}`, async () => pattern.test(await screen())),
    is: (activity) => fleet.when(id, `is ${activity}`, (run) => run.activity === activity),
    send: async (text) => (await (await post("send", { text })).json()).receipt,
    logged: (text) => until(`its log has ${text}`, async () => (await fleet.logs(id)).includes(text)),
  };
}
