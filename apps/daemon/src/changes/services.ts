import type { BwrapRuntime } from "@warden/runtimes";
import type { WorkspaceServices } from "../repos/workspaces/git-run.ts";
import type { Changes } from "./changes.ts";
import type { ClosedChanges } from "./closed-changes.ts";
import type { Landings } from "./landings.ts";
import type { PullRequests } from "./pull-requests.ts";
import type { Tips } from "./tips.ts";

/** What the actions on a change use. */
export interface ChangeServices extends WorkspaceServices {
  changes: Changes;
  tips: Tips;
  closedChanges: ClosedChanges;
  landings: Landings;
  pullRequests: PullRequests;
  /** The sandbox in which the user's hooks look at a sandbox's work. */
  hookSandbox: Pick<BwrapRuntime, "probe" | "confine">;
}
