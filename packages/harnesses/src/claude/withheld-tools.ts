import { type PermissionMode, USER_QUESTION } from "@warden/protocol";
import type { Fields } from "../common/fields.ts";
import { commandHook } from "./settings.ts";

/** What is done in another worktree or on another machine never reaches the run's branch. */
const WORKING_ELSEWHERE = [
  "EnterWorktree",
  "ExitWorktree",
  "Agent(isolation:worktree)",
  "Agent(isolation:remote)",
];
/** A headless run is over when its turn is, so nothing would be there to wake. */
const WAKE_UPS = ["ScheduleWakeup", "CronCreate", "CronDelete", "CronList"];
const NO_WORKTREE =
  "This run can have no further worktree. Work in the current directory, with no isolation.";

/** The settings that take away the tools which cannot keep their promise in a run. */
export function withheldTools(permissions: PermissionMode, isInteractive: boolean): Fields {
  const deny = [
    ...WORKING_ELSEWHERE,
    ...(isInteractive ? [] : WAKE_UPS),
    // Leaving plan mode needs an approval, which this mode never gives.
    ...(permissions === "edits" ? ["EnterPlanMode"] : []),
    ...(permissions === "ask" || isInteractive ? [] : [USER_QUESTION]),
  ];
  // A workflow, or a subagent's definition, asks for a worktree in a way that no rule matches.
  return {
    permissions: { deny },
    hooks: { WorktreeCreate: commandHook(`echo '${NO_WORKTREE}' >&2; exit 1`) },
  };
}
