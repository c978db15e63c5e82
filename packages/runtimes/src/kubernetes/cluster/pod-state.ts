import type { V1ContainerState, V1ContainerStatus, V1Pod } from "@kubernetes/client-node";
import type { ExitStatus } from "@warden/run-folder";
import { GATEWAY, KEEPER, OUT_OF_MEMORY, WORK } from "../pod/layout.ts";

export type PodState =
  | { kind: "waiting"; obstacle: Obstacle | null }
  /** The keeper runs, so the pod's files can be reached. */
  | { kind: "up"; ended: WorkEnd | null; disruption: string | null }
  | { kind: "lost"; cause: string };

export interface Obstacle {
  text: string;
  /** How long it is worth waiting: not at all, for a registry's hiccup, or for the cluster to make room. */
  patience: "none" | "short" | "long";
}

export interface WorkEnd {
  exit: ExitStatus;
  ranOutOfMemory: boolean;
}

const NO_IMAGE = new Set(["ErrImageNeverPull", "InvalidImageName"]);
const FAILED_PULL = new Set(["ErrImagePull", "ImagePullBackOff"]);
const ON_ITS_WAY = new Set(["ContainerCreating", "PodInitializing"]);

export function stateOf(pod: V1Pod): PodState {
  const [work, keeper] = [containerOf(pod, WORK), containerOf(pod, KEEPER)];
  const disruption = disruptionOf(pod);
  if (keeper.terminated || isOver(pod)) {
    const { message, reason, exitCode } = keeper.terminated ?? {};
    const how = message?.trim() || `${reason ?? pod.status?.reason}, exit code ${exitCode}`;
    return { kind: "lost", cause: disruption ?? `its pod ended (${pod.status?.message ?? how})` };
  }
  if (keeper.running && (work.running || work.terminated))
    return { kind: "up", ended: endOf(work), disruption };
  const waiting = gatewayStatusOf(pod)?.state?.waiting ?? work.waiting ?? keeper.waiting;
  return { kind: "waiting", obstacle: obstacleOf(pod, waiting) };
}

/** `lastWords` are those of the container's latest end, and null if it has had none. */
export function gatewayOf(pod: V1Pod): { isRunning: boolean; lastWords: string | null } {
  const { state, lastState } = gatewayStatusOf(pod) ?? {};
  const end = state?.terminated ?? lastState?.terminated;
  return {
    isRunning: Boolean(state?.running) && !isOver(pod),
    lastWords: end ? end.message?.trim() || `exit code ${end.exitCode}` : null,
  };
}

function gatewayStatusOf({ status }: V1Pod): V1ContainerStatus | undefined {
  return status?.initContainerStatuses?.find(({ name }) => name === GATEWAY);
}

function isOver({ status }: V1Pod): boolean {
  return status?.phase === "Failed" || status?.phase === "Succeeded";
}

function containerOf({ status }: V1Pod, container: string): V1ContainerState {
  return status?.containerStatuses?.find(({ name }) => name === container)?.state ?? {};
}

function endOf({ terminated }: V1ContainerState): WorkEnd | null {
  if (!terminated) return null;
  const { exitCode, finishedAt, reason, message } = terminated;
  return {
    exit: { code: exitCode, at: new Date(finishedAt ?? Date.now()) },
    ranOutOfMemory: reason === "OOMKilled" || message === OUT_OF_MEMORY,
  };
}

function disruptionOf({ metadata, status }: V1Pod): string | null {
  const target = status?.conditions?.find(
    ({ type, status }) => type === "DisruptionTarget" && status === "True",
  );
  if (status?.reason === "Evicted") return `its pod was evicted (${status.message?.trim()})`;
  if (target) return `its pod was evicted (${target.message ?? target.reason})`;
  return metadata?.deletionTimestamp ? "its pod was deleted" : null;
}

function obstacleOf({ spec, status }: V1Pod, waiting: V1ContainerState["waiting"]): Obstacle | null {
  // An older cluster drops the field, and would wait for the gateway to end.
  if (spec?.initContainers?.some(({ name, restartPolicy }) => name === GATEWAY && !restartPolicy))
    return {
      text: "its gateway is a sidecar container, which needs Kubernetes 1.29 or later",
      patience: "none",
    };
  const unscheduled = status?.conditions?.find(
    ({ type, status }) => type === "PodScheduled" && status === "False",
  );
  if (unscheduled) {
    // What follows "preemption" repeats the rest.
    const why = (unscheduled.message ?? unscheduled.reason ?? "").replace(
      /\.? (no new claims|preemption:).*/s,
      "",
    );
    return { text: `its pod cannot be scheduled: ${why}`, patience: "long" };
  }
  const { reason, message = reason } = waiting ?? {};
  if (!reason || ON_ITS_WAY.has(reason)) return null;
  const text = `the image ${spec?.containers[0]?.image} cannot be pulled: ${message}`;
  if (NO_IMAGE.has(reason)) return { text, patience: "none" };
  if (FAILED_PULL.has(reason)) return { text, patience: "short" };
  return { text: `its container cannot start: ${message}`, patience: "short" };
}
