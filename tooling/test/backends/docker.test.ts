import { once } from "node:events";
import http from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { dockerEngine, TEST_IMAGE } from "../../test-kit/src/backends/index.ts";

test("a container of the test image runs git and node, and reaches a test's server", async () => {
  const { docker, hostAddress } = dockerEngine();
  const server = http.createServer((_, response) => response.end("reached")).listen(0, hostAddress);
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const script = `git init -q /tmp/repo && node -p 6*7 && wget -qO- http://${hostAddress}:${server.address().port}`;
  const limits = ["--init", "--user=1000", "--memory=200m", "--pids-limit=50"];
  expect(await docker(["run", "--rm", ...limits, TEST_IMAGE, "sh", "-c", script])).toBe("42\nreached");
});
