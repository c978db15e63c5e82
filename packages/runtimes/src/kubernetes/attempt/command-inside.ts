import { WardenError } from "@warden/base";
import { findProgram } from "@warden/processes";
import type { Environment } from "@warden/protocol";
import { SECRETS_VARIABLE } from "@warden/run-folder";
import type { KubernetesSettings } from "@warden/settings";
import type { Attempt, Inside } from "../../runtime.ts";
import { jobName } from "../cluster/job.ts";
import { POD, SECRET_KEY, WORK } from "../pod/layout.ts";
import { readPlan } from "./pod-files.ts";

/** The work's variables are in the pod's Secret, which a process that the cluster starts is not given. */
const WITH_VARIABLES = `const { argv: [program, ...args], cwd, env } = JSON.parse(process.argv[1]);
const { ${SECRETS_VARIABLE}: _, ...own } = JSON.parse(fs.readFileSync("${POD.secret}/${SECRET_KEY}", "utf8"));
for (const signal of ["SIGINT", "SIGQUIT"]) process.on(signal, () => {});
const options = { cwd, env: { ...process.env, ...own, ...env }, stdio: "inherit" };
const { error, signal, status } = child_process.spawnSync(program, args, options);
if (error) console.error("warden: " + program + " could not be started in the pod: " + error.code);
process.exit(error ? 127 : (status ?? 128 + os.constants.signals[signal]));`;

/** `daemon` has the variables that lead to the daemon's own login. */
export function commandInPod(
  { runId, folder }: Attempt,
  { argv, env, isTerminal }: Inside,
  { kubeconfig, context, namespace }: KubernetesSettings & { namespace: string },
  daemon: Environment,
): string[] {
  const kubectl = findProgram("kubectl", daemon.PATH, "/");
  if (!kubectl.found) {
    throw new WardenError(
      "runtime_unavailable",
      "a pod is entered with kubectl, which is not on the daemon's PATH",
      "install kubectl",
    );
  }
  return [
    kubectl.path,
    ...(kubeconfig ? [`--kubeconfig=${kubeconfig}`] : []),
    ...(context ? [`--context=${context}`] : []),
    `--namespace=${namespace}`,
    ...["exec", isTerminal ? "-qit" : "-qi", `job/${jobName(runId, folder.number)}`, "-c", WORK, "--"],
    ...["node", "-e", WITH_VARIABLES, JSON.stringify({ argv, cwd: readPlan(folder)?.cwd, env })],
  ];
}
