import { expect, test } from "vitest";
import { stateOf } from "../../src/kubernetes/cluster/pod-state.ts";

const podWith = (work, keeper, status = {}) => ({
  spec: { containers: [{ image: "agent:1" }] },
  status: {
    containerStatuses: [
      { name: "work", state: work },
      { name: "keeper", state: keeper },
    ],
    ...status,
  },
});

test("a pod that its node has evicted is lost, in the node's words", () => {
  const killed = { terminated: { exitCode: 137 } };
  const status = { phase: "Failed", reason: "Evicted", message: "The node was low on resource: memory. " };
  expect(stateOf(podWith(killed, killed, status))).toEqual({
    kind: "lost",
    cause: "its pod was evicted (The node was low on resource: memory.)",
  });
});

test("a failed pull is waited out for a while, and a container on its way is no obstacle", () => {
  const waiting = (reason) => stateOf(podWith({ waiting: { reason, message: "not found" } }, {})).obstacle;
  expect(waiting("ImagePullBackOff")).toEqual({
    text: "the image agent:1 cannot be pulled: not found",
    patience: "short",
  });
  expect(waiting("ContainerCreating")).toBeNull();
});

test("a gateway that cannot start is the obstacle, and so is a cluster that has no sidecars", () => {
  const state = { waiting: { reason: "ErrImageNeverPull", message: "not here" } };
  const initializing = { waiting: { reason: "PodInitializing" } };
  const pod = podWith(initializing, initializing, { initContainerStatuses: [{ name: "gateway", state }] });
  expect(stateOf(pod).obstacle.text).toBe("the image agent:1 cannot be pulled: not here");
  pod.spec.initContainers = [{ name: "gateway" }];
  expect(stateOf(pod).obstacle).toEqual({ text: expect.stringContaining("1.29"), patience: "none" });
});
