import type { V1Container, V1Job, V1ObjectMeta, V1Secret, V1Volume } from "@kubernetes/client-node";
import type { KubernetesSettings } from "@warden/settings";
import { LABELS } from "../../labels.ts";
import { GATEWAY, KEEPER, POD, SECRET_KEY, WORK } from "../pod/layout.ts";
import { KEEPER_SCRIPT } from "../pod/scripts.ts";

export interface JobOrder {
  image: string;
  memoryBytes: number;
  cpus: number;
  script: string;
  /** Left out if the attempt has no gateway. */
  gatewayScript?: string;
}

const USER = 1000;
/** How long a daemon has to collect the work of a pod that is being evicted. */
const GRACE_SECONDS = 60;
// A quota refuses a pod unless each of its containers has both limits.
const KEEPER_RESOURCES = { requests: { cpu: "50m", memory: "64Mi" }, limits: { cpu: "1", memory: "1Gi" } };
const GATEWAY_RESOURCES = {
  requests: { cpu: "50m", memory: "128Mi" },
  limits: { cpu: "1", memory: "1Gi" },
};
/** The pod holds the only copy of the work, so the autoscalers are asked to leave it be. */
const DO_NOT_EVICT = {
  "cluster-autoscaler.kubernetes.io/safe-to-evict": "false",
  "karpenter.sh/do-not-disrupt": "true",
};
/** They outlast a restart of the gateway's container. The first has the keys, which stay off the node's disk. */
const GATEWAY_VOLUMES: V1Volume[] = [
  { name: "gateway", emptyDir: { medium: "Memory" } },
  { name: "counts", emptyDir: { medium: "Memory" } },
];

/** The name is the attempt's, so a second launch makes no second Job. */
export function jobName(runId: string, number: number | string): string {
  return `warden-${runId}-${number}`;
}

/** Of a Job or one of its pods. */
export function jobNameOf({ metadata }: { metadata?: V1ObjectMeta }): string {
  return jobName(metadata?.labels?.[LABELS.run] ?? "", metadata?.labels?.[LABELS.attempt] ?? "");
}

export function jobOf(
  order: JobOrder,
  ofAttempt: Record<string, string>,
  settings: KubernetesSettings,
): V1Job {
  const { image, memoryBytes, cpus, gatewayScript } = order;
  const labels = { "app.kubernetes.io/managed-by": "warden", ...ofAttempt };
  // The keeper needs /tmp too, since the work may make a worktree there.
  const shared = [
    { name: "warden", mountPath: POD.volume },
    { name: "tmp", mountPath: POD.temporary },
  ];
  const container = (name: string, script: string): V1Container => ({
    name,
    image,
    imagePullPolicy: settings.image_pull_policy,
    command: ["sh", "-c", literal(script)],
    securityContext: {
      allowPrivilegeEscalation: false,
      capabilities: { drop: ["ALL"] },
      readOnlyRootFilesystem: true,
    },
  });
  const work: V1Container = {
    ...container(WORK, order.script),
    resources: {
      requests: {
        cpu: String(Math.min(settings.requests.cpus, cpus)),
        memory: String(Math.min(settings.requests.memory, memoryBytes)),
      },
      limits: { memory: String(memoryBytes), cpu: String(cpus) },
    },
    volumeMounts: [
      ...shared,
      { name: "secret", mountPath: POD.secret, readOnly: true },
      ...(gatewayScript ? [{ name: "counts", mountPath: POD.counts, readOnly: true }] : []),
    ],
  };
  const keeper: V1Container = {
    ...container(KEEPER, KEEPER_SCRIPT),
    resources: KEEPER_RESOURCES,
    terminationMessagePolicy: "FallbackToLogsOnError",
    volumeMounts: shared,
  };
  const gateway = (script: string): V1Container => ({
    ...container(GATEWAY, script),
    // This makes it a sidecar: it is started again if it dies, and ended only after the other two.
    restartPolicy: "Always",
    resources: GATEWAY_RESOURCES,
    terminationMessagePolicy: "FallbackToLogsOnError",
    volumeMounts: [
      { name: "gateway", mountPath: POD.volume },
      { name: "counts", mountPath: POD.counts },
    ],
  });
  const name = jobNameOf({ metadata: { labels } });
  return {
    metadata: { name, labels },
    spec: {
      backoffLimit: 0,
      template: {
        metadata: { labels, annotations: DO_NOT_EVICT },
        spec: {
          restartPolicy: "Never",
          terminationGracePeriodSeconds: GRACE_SECONDS,
          automountServiceAccountToken: false,
          enableServiceLinks: false,
          nodeSelector: settings.node_selector,
          imagePullSecrets: settings.image_pull_secrets.map((name) => ({ name })),
          securityContext: {
            runAsNonRoot: true,
            runAsUser: USER,
            runAsGroup: USER,
            fsGroup: USER,
            seccompProfile: { type: "RuntimeDefault" },
          },
          initContainers: gatewayScript ? [gateway(gatewayScript)] : undefined,
          containers: [work, keeper],
          volumes: [
            { name: "warden", emptyDir: {} },
            { name: "tmp", emptyDir: {} },
            { name: "secret", secret: { secretName: name, defaultMode: 0o440 } },
            ...(gatewayScript ? GATEWAY_VOLUMES : []),
          ],
        },
      },
    },
  };
}

export function secretOf({ metadata = {} }: V1Job, environment: string): V1Secret {
  const { name = "", uid = "", labels } = metadata;
  return {
    metadata: { name, labels, ownerReferences: [{ apiVersion: "batch/v1", kind: "Job", name, uid }] },
    immutable: true,
    stringData: { [SECRET_KEY]: environment },
  };
}

/** The kubelet expands $(NAME) in a command, and takes $$ for one $. */
function literal(script: string): string {
  return script.split("$").join("$$");
}
