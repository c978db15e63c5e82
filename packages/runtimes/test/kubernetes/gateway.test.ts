import fs from "node:fs";
import path from "node:path";
import { attemptFolder, GATEWAY_VARIABLE, readStatus, runFolder } from "@warden/run-folder";
import { scratchDir } from "@warden/test-kit";
import { expect, test } from "vitest";
import { readPlan, readVariables } from "../../src/kubernetes/attempt/pod-files.ts";
import { prepareForPod } from "../../src/kubernetes/attempt/prepare.ts";
import { keepCount, keepStatus } from "../../src/kubernetes/gateway/counted-status.ts";
import { planForPod } from "../../src/kubernetes/gateway/plan-for-pod.ts";

const KEYS = [
  { placeholder: "stand-in", headers: ["x-api-key"], source: { kind: "fixed", value: "MARK_REAL" } },
];
const routeTo = (upstream) => ({ id: "one", upstream, keys: KEYS, isOwn: true });
const planOf = (routes, outbound = {}) => ({ routes, hosts: null, outbound, prices: {} });
const countOf = (usd, more = {}) => ({
  usd,
  hasUnpriced: false,
  costByDay: { "2027-01-05": usd },
  failure: null,
  isFinal: false,
  ...more,
});

function prepare(routes, variablesOf = () => ({})) {
  const folder = attemptFolder(runFolder(scratchDir(), "abc"), 1);
  fs.mkdirSync(folder.run.home, { recursive: true });
  const task = { cwd: "/", gateway: { args: [], files: {}, forwards: [] } };
  const env = { ...variablesOf(folder.run.home), [GATEWAY_VARIABLE]: JSON.stringify(planOf(routes)) };
  prepareForPod({ runId: "abc", folder }, task, env, { memoryBytes: 1, cpus: 1 });
  return folder;
}

test("the work's variables have no plan and no proxy of this machine, and name the pod's home", () => {
  const folder = prepare([routeTo("https://provider.example")], (home) => ({
    SSL_CERT_FILE: `${home}/ca.pem`,
    http_proxy: "127.0.0.1:3128",
    HTTPS_PROXY: "http://proxy.example:3128",
  }));
  expect(readVariables(folder).work).toEqual({
    HOME: "/warden/home",
    PWD: "/warden/workspace",
    SSL_CERT_FILE: "/warden/home/ca.pem",
    HTTPS_PROXY: "http://proxy.example:3128",
  });
  expect(readPlan(folder).job.gatewayScript).toContain("gateway.mjs");
});

test("an attempt with no routes gets no gateway", () => {
  const folder = prepare([]);
  expect(readPlan(folder).job.gatewayScript).toBeUndefined();
  expect(JSON.parse(fs.readFileSync(folder.task, "utf8")).gateway).toBeUndefined();
});

test("the gateway gets the content of the user's certificate authorities", () => {
  const file = path.join(scratchDir(), "ca.pem");
  fs.writeFileSync(file, "a certificate");
  const { plan, files } = planForPod(
    planOf([], { NODE_EXTRA_CA_CERTS: file, SSL_CERT_FILE: `${file}.gone` }),
  );
  expect(Object.keys(plan.outbound)).toEqual(["NODE_EXTRA_CA_CERTS"]);
  expect(files).toEqual({ [plan.outbound.NODE_EXTRA_CA_CERTS]: "a certificate" });
});

test.each([
  "localhost",
  "LOCALHOST.",
  "a.localhost",
  "127.0.0.1",
  "127.1",
  "0.0.0.0",
  "[::1]",
  "[::]",
  "[::ffff:127.0.0.1]",
])("no key goes to %s, where the agent could listen", (host) => {
  const routes = [routeTo(`http://${host}:4000/v1`), routeTo("https://provider.example")];
  const outbound = { https_proxy: `http://user:word@${host}:3128`, HTTP_PROXY: "10.0.0.1:3128" };
  const { plan } = planForPod(planOf(routes, outbound));
  expect(plan.routes.map(({ keys }) => keys)).toEqual([[], KEYS]);
  expect(plan.outbound).toEqual({ HTTP_PROXY: "10.0.0.1:3128" });
});

test("the kept cost is never below the gateway's count, whatever status comes from the pod", () => {
  const folder = prepare([routeTo("https://provider.example")]);
  keepCount(folder, countOf(2));
  const silent = readStatus(folder);
  expect(silent).toMatchObject({ costUsd: 2, outcome: null });
  const tell = (costUsd) => keepStatus(folder, JSON.stringify({ ...silent, costUsd, costByDay: {} }));
  for (const forge of [
    () => tell(0),
    () => tell(null),
    () => keepStatus(folder, "{"),
    () => keepCount(folder, countOf(1)),
  ]) {
    forge();
    expect(readStatus(folder)).toMatchObject({ costUsd: 2, costByDay: { "2027-01-05": 2 } });
  }
  tell(3);
  expect(readStatus(folder).costUsd).toBe(3);

  keepCount(folder, countOf(2, { hasUnpriced: true }));
  expect(readStatus(folder).costUsd).toBe(3);
  tell(2);
  expect(readStatus(folder)).toMatchObject({ costUsd: null, costByDay: { "2027-01-05": 2 } });
});
