import { until } from "@warden/test-kit";
import { kubernetesNamespace, TEST_IMAGE } from "@warden/test-kit/backends";
import { expect, test } from "vitest";
import { jobOf } from "../../../../packages/runtimes/src/kubernetes/cluster/job.ts";
import { defaultSettings } from "../../../../packages/settings/src/index.ts";

test("a quota on every limit and request admits an agent's pod, which the autoscalers are asked to keep", async () => {
  const { kubectl } = await kubernetesNamespace();
  await kubectl([
    "create",
    "quota",
    "all",
    "--hard=limits.cpu=4,limits.memory=6Gi,requests.cpu=1,requests.memory=1Gi",
  ]);
  await until("the quota is in force", () =>
    kubectl(["get", "quota", "all", "--output=jsonpath={.status.used}"]),
  );
  const order = {
    image: TEST_IMAGE,
    memoryBytes: 4 * 2 ** 30,
    cpus: 2,
    script: "true",
    gatewayScript: "true",
  };
  const { metadata, spec } = jobOf(order, {}, defaultSettings().kubernetes).spec.template;
  const admit = (): Promise<string> =>
    kubectl(
      ["create", "--dry-run=server", "--output=jsonpath={.metadata.annotations}", "--filename=-"],
      JSON.stringify({ apiVersion: "v1", kind: "Pod", metadata: { ...metadata, name: "tried" }, spec }),
    );

  expect(JSON.parse(await admit())).toMatchObject({ "karpenter.sh/do-not-disrupt": "true" });
  spec.containers[1].resources = { requests: { cpu: "50m", memory: "64Mi" }, limits: { memory: "1Gi" } };
  await expect(admit()).rejects.toThrow("must specify limits.cpu");
});
