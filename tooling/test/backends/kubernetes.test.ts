import { once } from "node:events";
import http from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { kubernetesNamespace, TEST_IMAGE } from "../../test-kit/src/backends/index.ts";

test("a pod of the test image runs, and reaches a test's server", async () => {
  const { kubectl, hostAddress } = await kubernetesNamespace();
  const server = http.createServer((_, response) => response.end("reached")).listen(0, hostAddress);
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const pod = ["--image", TEST_IMAGE, "--image-pull-policy=Never", "--restart=Never"];
  await kubectl([
    "run",
    "probe",
    ...pod,
    "--",
    "wget",
    "-qO-",
    `http://${hostAddress}:${server.address().port}`,
  ]);
  await kubectl(["wait", "pod/probe", "--for=jsonpath={.status.phase}=Succeeded", "--timeout=90s"]);
  expect(await kubectl(["logs", "probe"])).toBe("reached");
});
