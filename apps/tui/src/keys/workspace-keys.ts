import type { Dashboard } from "../model/dashboard.ts";
import { runIdOf } from "../model/rows.ts";
import type { State } from "../model/state.ts";
import type { ListBinding } from "./binding.ts";

export const WORKSPACE_KEYS: ListBinding[] = [
  {
    keys: ["s"],
    label: "shell",
    help: "a shell in it",
    writes: true,
    refusal,
    act: (board) => visit(board, "shell"),
  },
  {
    keys: ["e"],
    label: "edit",
    help: "your editor on it",
    writes: true,
    refusal,
    act: (board) => visit(board, "editor"),
  },
];

function refusal({ selected, canVisit }: State): string | false {
  if (!canVisit) return "the workspace is on the daemon's machine";
  if (!selected) return "no run is selected";
  const { run, change } = selected;
  if (run && !run.git) return `this run has no workspace: it works in ${run.cwd}`;
  if (change?.reason === "no_repository") return "its repository cannot be read";
  return run?.started_at === null && !change?.head && "this run has not started, so it has no workspace yet";
}

function visit(dashboard: Dashboard, program: "shell" | "editor"): void {
  const {
    link,
    state: { selected },
  } = dashboard;
  if (!selected) return;
  dashboard.depart(async () => {
    const run = selected.run ?? (await link.client.call("getRun", { id: runIdOf(selected) }));
    const results = (await link.visit?.(run, program)) ?? [];
    dashboard.refresh();
    if (results.length > 0) dashboard.tell(results.join("\n"));
  });
}
