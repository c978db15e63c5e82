import fs from "node:fs";
import path from "node:path";
import { PRIVATE_FILE, PRIVATE_FOLDER } from "@warden/files";
import type { GatewayPlan } from "@warden/gateway";
import type { Environment } from "@warden/protocol";
import { GATEWAY_VARIABLE, outputSize, type Task } from "@warden/run-folder";
import { markOf } from "../../local/names.ts";
import type { Attempt } from "../../runtime.ts";
import type { JobOrder } from "../cluster/job.ts";
import { withoutLocalProxies } from "../gateway/plan-for-pod.ts";
import { POD } from "../pod/layout.ts";
import { gatewayScript, workScript } from "../pod/scripts.ts";
import { folderInPod, type Plan, writePlan } from "./pod-files.ts";

/** Writes the task as the pod is to see it. The plan comes last, so where it exists the launch is ready. */
export function prepareForPod(
  attempt: Attempt,
  { sandbox, ...task }: Omit<Task, "mark">,
  env: Environment,
  limits: Pick<JobOrder, "memoryBytes" | "cpus">,
): void {
  const { folder } = attempt;
  const clone = sandbox?.folder?.isClone ? sandbox.folder.path : null;
  const cwd = path.join(POD.workspace, clone === null ? "" : path.relative(clone, task.cwd));
  const mark = markOf(attempt);
  const setup = task.setup && { ...task.setup, cwd: POD.workspace };
  const check = task.check && { ...task.check, cwd: POD.workspace };
  // No pod can reach the daemon, so it has no use for a token.
  const { WARDEN_URL: _url, WARDEN_TOKEN: _token, [GATEWAY_VARIABLE]: gatewayPlan, ...given } = env;
  const variables = Object.entries(withoutLocalProxies(given)).map(([name, value]) => [
    name,
    value.replaceAll(folder.run.home, POD.home),
  ]);
  const hasRoutes = gatewayPlan !== undefined && (JSON.parse(gatewayPlan) as GatewayPlan).routes.length > 0;

  fs.mkdirSync(folder.dir, { recursive: true, mode: PRIVATE_FOLDER });
  const write = (file: string, value: object): void =>
    fs.writeFileSync(file, JSON.stringify(value), { mode: PRIVATE_FILE });
  write(folder.environment, {
    HOME: POD.home,
    ...Object.fromEntries(variables),
    PWD: cwd,
    [GATEWAY_VARIABLE]: hasRoutes ? gatewayPlan : undefined,
  });
  const outputStart = outputSize(folder.run);
  write(folder.task, {
    ...task,
    cwd,
    mark,
    setup,
    check,
    gateway: hasRoutes ? task.gateway : undefined,
    output: { ...task.output, bytesElsewhere: outputStart },
  });

  // Of the home, only the harness's own files come back, and none of a build's caches.
  const home = { host: folder.run.home, pod: POD.home, only: fs.readdirSync(folder.run.home) };
  const folders: Plan["folders"] = clone === null ? [home] : [{ host: clone, pod: POD.workspace }, home];
  const there = folderInPod(attempt);
  const job: JobOrder = {
    ...limits,
    image: sandbox?.image ?? "",
    script: workScript(there, mark),
    gatewayScript: hasRoutes ? gatewayScript(there) : undefined,
  };
  const attachments = { host: folder.run.attachments, pod: there.run.attachments };
  const inputs = fs.existsSync(attachments.host) ? [attachments] : [];
  writePlan(folder, { job, folders, inputs, cwd, outputStart });
}
