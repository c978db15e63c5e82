import { type Readable, Writable } from "node:stream";
import type * as k8s from "@kubernetes/client-node";
import { abridge, plainLine } from "@warden/base";
import type * as Library from "./library.ts";
import { allow, answerTo } from "./requests.ts";

export interface Execution {
  /** Resolves to what the command complained of if it failed, and otherwise to null. */
  ended: Promise<string | null>;
  hangUp(): void;
}

/** All that warden asks of a cluster, as `VERB RESOURCE`. deploy/kubernetes/rbac.yaml grants exactly this. */
const RIGHTS = [
  ...["create", "get", "list", "delete"].map((verb) => `${verb} jobs`),
  ...["list", "watch", "delete"].map((verb) => `${verb} pods`),
  ...["create", "get"].map((verb) => `${verb} pods/exec`),
  ...["create", "delete"].map((verb) => `${verb} secrets`),
  "list events",
];

const WATCH_SECONDS = 60;

/** One namespace of a cluster. */
export class Cluster {
  readonly server: string;
  private readonly core: k8s.CoreV1Api;
  private readonly batch: k8s.BatchV1Api;

  constructor(
    private readonly library: typeof Library,
    private readonly config: k8s.KubeConfig,
    readonly namespace: string,
  ) {
    this.server = config.getCurrentCluster()?.server ?? "";
    this.core = config.makeApiClient(library.CoreV1Api);
    this.batch = config.makeApiClient(library.BatchV1Api);
  }

  get place(): string {
    return `the namespace ${this.namespace} at ${this.server}`;
  }

  /** The Job first, so that the Secret can belong to it and never outlives it. It can be repeated. */
  async create(body: k8s.V1Job, secretOf: (job: k8s.V1Job) => k8s.V1Secret): Promise<void> {
    const { namespace } = this;
    const made = await this.ask(this.batch.createNamespacedJob({ namespace, body })).catch(allow(409));
    const job = made ?? (await this.findJob(body.metadata?.name ?? ""));
    if (job)
      await this.ask(this.core.createNamespacedSecret({ namespace, body: secretOf(job) })).catch(allow(409));
  }

  async remove(name: string, pods: string[]): Promise<void> {
    const { namespace } = this;
    await this.ask(this.core.deleteNamespacedSecret({ namespace, name })).catch(allow(404));
    // Before the Job, whose own clean-up would give the keeper its whole grace period.
    for (const pod of pods) {
      const request = { namespace, name: pod, gracePeriodSeconds: 1 };
      await this.ask(this.core.deleteNamespacedPod(request)).catch(allow(404));
    }
    const request = { namespace, name, propagationPolicy: "Background" };
    await this.ask(this.batch.deleteNamespacedJob(request)).catch(allow(404));
  }

  findJob(name: string): Promise<k8s.V1Job | null> {
    return this.ask(this.batch.readNamespacedJob({ namespace: this.namespace, name })).catch(allow(404));
  }

  async listJobs(labelSelector: string): Promise<k8s.V1Job[]> {
    return (await this.ask(this.batch.listNamespacedJob({ namespace: this.namespace, labelSelector }))).items;
  }

  listPods(labelSelector: string): Promise<k8s.V1PodList> {
    return this.ask(this.core.listNamespacedPod({ namespace: this.namespace, labelSelector }));
  }

  /** Resolves when the watch is over, whatever ended it. */
  watchPods(
    labelSelector: string,
    from: string,
    signal: AbortSignal,
    onEvent: (type: string, pod: k8s.V1Pod) => void,
  ): Promise<void> {
    const query = { labelSelector, resourceVersion: from, timeoutSeconds: WATCH_SECONDS };
    return new Promise((resolve) => {
      let isOver = false;
      const hear = (type: string, pod: k8s.V1Pod): void => {
        // Such as 410, when the cluster no longer has the changes since `from`.
        if (type === "ERROR") end();
        else if (!isOver) onEvent(type, pod);
      };
      const route = `/api/v1/namespaces/${this.namespace}/pods`;
      const watching = new this.library.Watch(this.config).watch(route, query, hear, end).catch(end);
      // A connection can die with no word to either side.
      const timer = setTimeout(end, (WATCH_SECONDS + 10) * 1000);
      signal.addEventListener("abort", end);
      function end(): void {
        signal.removeEventListener("abort", end);
        isOver = true;
        clearTimeout(timer);
        void watching.then((controller) => controller?.abort());
        resolve();
      }
    });
  }

  async latestWarning(uid: string): Promise<string | null> {
    const fieldSelector = `involvedObject.uid=${uid},type=Warning`;
    const { items } = await this.ask(
      this.core.listNamespacedEvent({ namespace: this.namespace, fieldSelector }),
    );
    return items.at(-1)?.message ?? null;
  }

  async exec(
    pod: string,
    container: string,
    command: string[],
    { input, output }: { input?: Readable; output?: Writable } = {},
  ): Promise<Execution> {
    let said = "";
    let complaint: string | null = null;
    const errors = new Writable({
      write(chunk, _, done) {
        said = `${said}${chunk}`.slice(0, 2000);
        done();
      },
    });
    const onStatus = ({ status, message }: k8s.V1Status): void => {
      if (status !== "Success") complaint = abridge(plainLine(said.trim() || (message ?? "it failed")), 500);
    };
    const streams = [output ?? null, errors, input ?? null] as const;
    const exec = new this.library.Exec(this.config);
    const socket = await this.ask(
      exec.exec(this.namespace, pod, container, command, ...streams, false, onStatus),
    );
    return {
      ended: new Promise((resolve) => socket.once("close", () => resolve(complaint))),
      hangUp: () => socket.terminate(),
    };
  }

  /** Those of `RIGHTS` that this login lacks. */
  async missingRights(): Promise<string[]> {
    const api = this.config.makeApiClient(this.library.AuthorizationV1Api);
    const reviews = RIGHTS.map(async (right) => {
      const [verb, resource, subresource] = right.split(/[ /]/);
      const group = resource === "jobs" ? "batch" : "";
      const resourceAttributes = { namespace: this.namespace, verb, group, resource, subresource };
      const { status } = await this.ask(
        api.createSelfSubjectAccessReview({ body: { spec: { resourceAttributes } } }),
      );
      return status?.allowed ? [] : [right];
    });
    return (await Promise.all(reviews)).flat();
  }

  private ask<Result>(request: Promise<Result>): Promise<Result> {
    return answerTo(this.server, request);
  }
}
