import path from "node:path";
import { isRepoUrl } from "@warden/base";
import { type DataDir, outsideOf } from "@warden/base/data-dir";
import { taskOf as describeTask } from "@warden/presentation";
import type { AgentWork, Task } from "@warden/run-folder";
import type { Settings } from "@warden/settings";
import { progressOf } from "../../runs/check-progress.ts";
import { keepsConversations } from "../../runs/conversation.ts";
import { workspaceOf } from "../../runs/places.ts";
import type { RunRecord } from "../../runs/record.ts";
import { requeuesAtUsageLimit } from "../../runs/usage-limit.ts";
import type { Budgets } from "../../spend/budgets.ts";

export function taskOf(
  record: RunRecord,
  cwd: string,
  budgets: Budgets,
  settings: Settings,
): Omit<Task, "mark" | "work"> {
  const { timeout_ms, max_usd, internal } = record;
  const spentUsd = internal.earlier.costUsd ?? 0;
  const limits = {
    timeoutMs: timeout_ms === null ? null : Math.max(0, timeout_ms - internal.earlier.ms),
    maxUsd: max_usd === null ? null : Math.max(0, max_usd - spentUsd),
    ceiling: budgets.allowanceFor(record),
  };
  return {
    cwd,
    umask: internal.umask,
    limits,
    output: { maxBytes: settings.max_log_size, diskFullMs: settings.disk_full_timeout },
    spentUsd,
    spentMs: internal.earlier.ms,
    interactive: record.interactive,
    approval: internal.needsApproval && approvalOf(record),
  };
}

function approvalOf(record: RunRecord): Task["approval"] {
  const { envNames } = record.internal.asked;
  const variables = envNames.length > 0 ? `(with its own ${envNames.join(", ")}) ` : "";
  const agent = record.command === null ? `(${record.agent}, which runs any command unasked) ` : "";
  return { command: agent + variables + describeTask(record) };
}

export function checkTaskOf(record: RunRecord, cwd: string, settings: Settings): Task["check"] {
  const { check } = record.internal;
  const timeoutMs = record.timeout_ms === null ? settings.check_timeout : null;
  const copied = record.internal.delivery?.copied ?? [];
  return check && { ...check, cwd, copied, timeoutMs, progress: progressOf(record) };
}

export function workOf(
  record: RunRecord,
  digest: string | undefined,
  settings: Settings,
  dataDir: DataDir,
): Task["work"] {
  if (record.command) return { kind: "command", argv: record.command };
  return {
    kind: "agent",
    harness: record.harness,
    binary: record.internal.binary ?? record.harness,
    commandArgs: record.internal.commandArgs,
    userArgs: record.internal.userArgs,
    attachments: record.internal.attachments,
    plan: planOf(record),
    prompt: record.prompt ?? "",
    model: record.model,
    instructions: record.internal.instructions ?? null,
    prices: settings.prices,
    stallMs: settings.stall_timeout,
    permissions: record.permissions ?? "ask",
    allow: record.allow,
    alwaysAllowed: record.always_allowed,
    switched: record.internal.switched ?? undefined,
    endsAtUsageLimit: requeuesAtUsageLimit(record),
    digest,
    resumeSession: keepsConversations(record) ? record.session_id : null,
    conversationUsd: record.internal.conversationUsd,
    isFollowUp: record.session_id !== null && !record.internal.hasConversed,
    checkout: checkoutOf(record, dataDir),
    temporaryDir: temporaryDirOf(record, dataDir),
  };
}

function planOf({ git, internal: { plan, subdirectory } }: RunRecord): AgentWork["plan"] {
  return plan && { progress: plan, workspace: git && path.relative(`/${subdirectory}`, "/") };
}

function checkoutOf({ id, git, sandboxed }: RunRecord, dataDir: DataDir): AgentWork["checkout"] {
  return git && !sandboxed && !isRepoUrl(git.repo)
    ? { root: git.repo, workspace: workspaceOf(dataDir, id) }
    : undefined;
}

function temporaryDirOf({ id, git, sandboxed }: RunRecord, dataDir: DataDir): string | undefined {
  if (!git) return undefined;
  return sandboxed ? "/tmp" : path.join(outsideOf(workspaceOf(dataDir, id)), "tmp");
}
