import type { Network, PermissionMode } from "@warden/protocol";
import type { Prices } from "@warden/settings";
import type { DailyAllowance } from "./allowance.ts";
import type { Box } from "./box.ts";
import type { CheckProgress } from "./check/progress.ts";
import type { GatewayTask } from "./gateway.ts";
import type { PlanProgress } from "./plan-progress.ts";

/** What the runner is to do. Its environment is in a file of its own. */
export interface Task {
  cwd: string;
  /** Borne by every process of the attempt. */
  mark: string;
  /** For the work. The runner's own files stay private whatever it is. */
  umask: number;
  /** What is left of the run's limits, after its earlier attempts. The key `ceiling` is that of format 1. */
  limits: { timeoutMs: number | null; maxUsd: number | null; ceiling?: DailyAllowance | null };
  /** The file of `SharedBudget`s. A pod has none, since it cannot see the other runs. */
  budgetsFile?: string;
  output: OutputLimits;
  /** What the earlier attempts are known to have cost. */
  spentUsd: number;
  /** How long they ran. */
  spentMs?: number;
  /** The work gets the terminal of `pane`. */
  interactive?: boolean;
  /** It is no attempt of a run but a person's visit, whose runner is started on that person's own streams. */
  isVisit?: true;
  /** Filled in by the runtime. */
  pane?: { socket: string; session: string };
  /** Nothing runs until a person has approved this, once in the run. */
  approval?: { command: string };
  /** A shell command that must have succeeded once in this run before the work begins. */
  setup?: { command: string; cwd: string };
  check?: CheckTask;
  /** The files in which a local agent keeps its login. A token that is renewed there is kept out of the transcript too. */
  loginFiles?: string[];
  /** What a sandboxed run asks of its runtime. */
  sandbox?: SandboxRequest;
  /** Left out if the attempt has no gateway. */
  gateway?: GatewayTask;
  /** Filled in by a runtime whose sandbox is on this machine. */
  box?: Box;
  work: CommandWork | AgentWork;
}

export interface CheckTask {
  /** A shell command that must pass once the work has ended. */
  command: string;
  /** The top of the workspace. */
  cwd: string;
  /** The paths that were copied into it from the user's checkout. */
  copied: string[];
  /** How often a failure goes back to a headless agent. */
  fix: number;
  /** How long one round may take. Null if the run has a time limit of its own. */
  timeoutMs: number | null;
  /** As the earlier attempts left it. */
  progress: CheckProgress;
}

export interface OutputLimits {
  /** `max_log_size`. */
  maxBytes: number;
  /** In a pod: the size of the earlier attempts' output, which counts too and is not there. */
  bytesElsewhere?: number;
  /** `disk_full_timeout`. */
  diskFullMs: number;
}

export interface SandboxRequest {
  image: string | null;
  network: Network;
  /** The one lasting folder that it may write: its clone, or the caller's directory. Null if it has only its home. */
  folder: { path: string; isClone: boolean } | null;
  /** The caller's PATH and HOME, which it does not get. */
  caller: { searchPath: string; home: string };
}

export interface CommandWork {
  kind: "command";
  argv: string[];
}

/** A file in the run's folder of attachments. */
export interface Attachment {
  name: string;
  /** Null unless it is an image that a model can be shown. */
  imageType: string | null;
  /** It comes from the run that this one follows up, whose conversation has seen it. */
  isInherited?: true;
}

/** What the agent must be told after a switch between headless and the terminal. */
export interface Switched {
  /** What it was handed back with. */
  prompt: string | null;
  /** The text of the question that was open. */
  question: string | null;
}

export interface AgentWork {
  kind: "agent";
  harness: string;
  /** An absolute path. */
  binary: string;
  /** What follows the program in its agent's `command`. */
  commandArgs?: string[];
  /** The user's own arguments for the harness. */
  userArgs?: string[];
  attachments?: Attachment[];
  /** Set for `--plan`. `workspace` leads from `cwd` to the top of the run's workspace, if it has one. */
  plan?: { progress: PlanProgress; workspace: string | null };
  prompt: string;
  model: string | null;
  /** Added to the harness's system prompt. */
  instructions: string | null;
  /** Those of the config. */
  prices: Prices;
  /** How long it may be silent while it works with no tool running. */
  stallMs: number;
  permissions: PermissionMode;
  allow: string[];
  /** The rules that were given with approvals in earlier attempts. The runner applies them, and no harness sees them. */
  alwaysAllowed?: string[];
  /** Set if the run was taken over or handed back, and the model has heard nothing since. */
  switched?: Switched;
  /** At a usage limit the attempt ends, so that a fallback can take over. Otherwise it waits for the reset. */
  endsAtUsageLimit?: boolean;
  /** Tells of the work before this, and goes before the prompt if there is no conversation to go on with. */
  digest?: string;
  /** The conversation of an earlier attempt, to go on with. */
  resumeSession: string | null;
  /** What the harness last gave as the cost of that whole conversation. */
  conversationUsd?: number;
  /** `resumeSession` is that of another run, in another directory, and has not heard the prompt yet. */
  isFollowUp: boolean;
  /** For a local run in a workspace: the top of the user's checkout, and of the workspace that stands in for it. */
  checkout?: { root: string; workspace: string };
  /** For a run in a workspace: a private temporary folder that lasts as long as that does, as the agent sees it. */
  temporaryDir?: string;
}
