import fs from "node:fs";
import path from "node:path";
import { KubeConfig } from "@kubernetes/client-node";
import { scratchDir } from "@warden/test-kit";
import { expect, test } from "vitest";
import { mergeKubeconfigs } from "../../src/kubernetes/cluster/kubeconfig.ts";

const FILES = {
  empty: "",
  "a/first": `\uFEFFcontexts: [{ name: broken }]\r
users: [{ name: admin, user: { tokenFile: token } }]\r
clusters: [{ name: unfinished, cluster: {} }]\r
`,
  "a/token": "of-the-first",
  "b/second": `current-context: work
contexts:
  - { name: work, context: { cluster: work, user: admin, namespace: agents } }
  - { name: plugin, context: { cluster: work, user: plugin } }
clusters: [{ name: work, cluster: { server: "https://second.test", certificate-authority: ca.pem } }]
users:
  - { name: admin, user: { token: of-the-second } }
  - { name: plugin, user: { exec: { command: bin/login } } }
`,
  "b/ca.pem": "",
  third: `current-context: plugin
clusters: [{ name: work, cluster: { server: "https://third.test" } }]
`,
  damaged: "users: [",
};

test("kubeconfig files are merged as kubectl merges them", async () => {
  const dir = scratchDir();
  for (const [name, content] of Object.entries(FILES)) {
    fs.mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    fs.writeFileSync(path.join(dir, name), content);
  }
  const merge = (names: string[], context?: string): unknown =>
    mergeKubeconfigs(
      names.map((name) => path.join(dir, name)),
      context,
    );
  function load(context?: string): KubeConfig {
    const config = new KubeConfig();
    config.loadFromString(
      JSON.stringify(merge(["missing", "empty", "a/first", "b/second", "third"], context)),
    );
    return config;
  }

  const config = load();
  expect(config.getContextObject(config.getCurrentContext())).toMatchObject({
    name: "work",
    namespace: "agents",
  });
  expect(config.getCurrentCluster()).toMatchObject({
    server: "https://second.test",
    caFile: `${dir}/b/ca.pem`,
  });
  const request = { headers: {} };
  await config.applyToHTTPSOptions(request);
  expect(request.headers).toEqual({ Authorization: "Bearer of-the-first" });
  expect(load("plugin").getCurrentUser().exec.command).toBe(`${dir}/b/bin/login`);

  expect(merge(["missing"])).toBe(null);
  expect(() => load("other")).toThrow('there is no context "other"');
  expect(() => load("broken")).toThrow("names no cluster");
  expect(() => merge(["a/first"])).toThrow("no current-context");
  expect(() => merge(["b/second", "damaged"])).toThrow(`${dir}/damaged cannot be read`);
});
