import { randomBytes } from "node:crypto";
import { branchNameFor } from "@warden/git";
import { type Project, type Run, type RunGit, type RunSpec, runIdOf } from "@warden/protocol";
import type { Runtime } from "@warden/runtimes";
import { isSameAgent } from "../../runs/conversation.ts";
import type { Lineage } from "../../runs/lineage.ts";
import type {
  AgentFields,
  Asked,
  Fallback,
  Firing,
  Idempotency,
  IssueOrigin,
  RunRecord,
} from "../../runs/record.ts";
import { enter } from "../../runs/transitions.ts";
import type { Environments } from "../../secrets/saved-environments.ts";
import type { AttachedFile } from "../attachments/read-attachments.ts";
import type { Agent } from "./agents.ts";
import type { FollowUp } from "./follow-up.ts";
import { planCheck } from "./plan-check.ts";
import type { Checkout } from "./plan-checkout.ts";
import type { Place } from "./plan-place.ts";
import type { Isolation } from "./plan-sandbox.ts";
import type { Work } from "./plan-work.ts";
import { withheldTokens } from "./withheld-tokens.ts";

export interface Plan {
  spec: RunSpec;
  /** The spec before its project filled it in. */
  asked: RunSpec;
  followUp: FollowUp | undefined;
  project: Project | null;
  agent: Agent;
  work: Work;
  attachments: AttachedFile[];
  place: Place;
  runtime: Runtime;
  isolation: Isolation;
  binary: string | null;
  umask: number;
  lineage?: Lineage;
  /** The run that dispatches it, if one does. */
  parent?: RunRecord;
  needsApproval?: boolean;
  /** Set if it starts from an issue. */
  issue?: { shown: Run["issue"]; origin: IssueOrigin };
  fallbacks?: PlannedFallback[];
}

export type PlannedFallback =
  { agent: string; plan: Plan & Environments } | { agent: string; refusal: string };

export interface Provenance extends Pick<Run, "trigger" | "actor"> {
  idempotency: Idempotency | null;
  firing?: Firing;
  time: string;
  position: string;
}

const DEFAULT_MAX_RESTARTS = 5;

export function newRecord(plan: Plan, provenance: Provenance): RunRecord {
  const { spec, followUp, work, place, runtime, umask } = plan;
  const ofAgent = agentFieldsOf(plan);
  const conversing =
    followUp?.continues && isSameAgent(followUp.continues, ofAgent) ? followUp.continues : null;
  const { trigger, actor, idempotency, time, position } = provenance;
  const { checkout } = place;
  const id = runIdOf(randomBytes(8).readBigUInt64BE());
  const name = spec.name ?? null;
  // What goes on from a merged change begins new work, which the issue did not ask for.
  const issue = plan.issue?.shown ?? (followUp?.base === null ? followUp.earlier.issue : null);
  const attachments = plan.attachments.map(({ content: _content, ...attachment }) => attachment);
  const record: RunRecord = {
    id,
    name,
    tags: tagsOf(spec),
    parent_id: plan.lineage?.ancestors[0] ?? null,
    continued_from: followUp?.continues?.id ?? null,
    retried_from: followUp?.retries?.id ?? null,
    state: "queued",
    state_since: time,
    waiting_for: null,
    activity: null,
    activity_since: null,
    resets_at: null,
    question: null,
    reason: null,
    detail: null,
    ...ofAgent,
    runtime: runtime.name,
    sandboxed: runtime.sandboxed,
    ...plan.isolation,
    interactive: spec.interactive ?? false,
    project: plan.project?.name ?? null,
    cwd: place.cwd,
    command: work.command,
    prompt: work.prompt,
    denials: [],
    timeout_ms: spec.timeout ?? null,
    keep_alive: spec.keep_alive ?? false,
    max_restarts: spec.keep_alive ? (spec.max_restarts ?? DEFAULT_MAX_RESTARTS) : null,
    trigger: plan.issue && !provenance.firing ? "issue" : trigger,
    ...(issue && { issue }),
    actor,
    attempt: 1,
    pid: null,
    exit_code: null,
    cost_usd: null,
    session_id: conversing?.session_id ?? null,
    summary: null,
    git: checkout && gitOf(checkout, branchNameFor(id, name), followUp),
    verdicts: [],
    warnings: place.warnings,
    created_at: time,
    started_at: null,
    ended_at: null,
    internal: {
      rev: 1,
      position,
      idempotency,
      ...(provenance.firing && { firing: provenance.firing }),
      ...(plan.issue && { issue: plan.issue.origin }),
      conversationUsd: conversing?.internal.conversationUsd,
      ...(followUp?.feedback && { feedback: followUp.feedback }),
      ...ofAgent.internal,
      ...(plan.fallbacks && { fallbacks: plan.fallbacks.map((each) => fallbackOf(plan, each)) }),
      ...(attachments.length > 0 && { attachments }),
      ...(spec.plan && { plan: { stage: "planning", feedback: null } }),
      lineage: plan.lineage,
      ...(plan.needsApproval && { needsApproval: true }),
      umask,
      delivery: checkout?.delivery ?? null,
      check: checkout ? planCheck(spec, checkout.check) : undefined,
      subdirectory: checkout?.subdirectory ?? "",
      bootId: null,
      process: null,
      attemptStartedAt: null,
      notBefore: null,
      launchError: null,
      stop: null,
      ending: null,
      restarts: 0,
      earlier: { costUsd: null, ms: 0, denials: 0 },
      history: [],
    },
  };
  return enter(record, "queued", { time, actor });
}

export function tagsOf({ tags = [], tag = [] }: RunSpec): string[] {
  return [...new Set([tags, tag].flat())];
}

function agentFieldsOf(plan: Plan): AgentFields {
  const { agent, work, binary, spec, asked } = plan;
  const userArgs = [...(agent.args ?? []), ...(spec.agent_args ?? [])];
  const { model, permissions, allow, max_usd } = work;
  const internal: AgentFields["internal"] = {
    withheld: withheldTokens(plan),
    binary,
    commandArgs: agent.command?.slice(1),
    userArgs: userArgs.length > 0 ? userArgs : undefined,
    instructions: agent.instructions,
    asked: askedOf(asked),
  };
  return { agent: agent.name, harness: agent.harness, model, permissions, allow, max_usd, internal };
}

function fallbackOf({ issue, place }: Plan, fallback: PlannedFallback): Fallback {
  if ("refusal" in fallback) return fallback;
  const { agent, plan } = fallback;
  const warnings = plan.place.warnings.filter((warning) => !place.warnings.includes(warning));
  return { agent, fields: agentFieldsOf({ ...plan, issue }), warnings };
}

function gitOf({ repo, base }: Checkout, newBranch: string, followUp: FollowUp | undefined): RunGit {
  const shared = followUp?.change;
  return {
    repo,
    base: base.commit,
    base_branch: base.branch,
    branch: shared?.branch ?? newBranch,
    head: null,
    commits: 0,
    workspace: null,
    pushed: false,
    pr_url: shared?.pr?.url ?? null,
    error: null,
  };
}

function askedOf({ prompt, command, name, env, repo, cwd, ...options }: RunSpec): Asked {
  return { options, envNames: Object.keys(env ?? {}) };
}
