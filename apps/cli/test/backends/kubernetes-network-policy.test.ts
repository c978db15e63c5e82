import net from "node:net";
import { DEPLOY, TEST_IMAGE } from "@warden/test-kit/backends";
import { expect, test } from "vitest";
import { HOLD, onCluster, SLOW } from "./kubernetes-support.ts";

// These are only compared with the policy's ranges. Nothing is sent to any of them.
const KEPT_OUT = [
  ...["169.254.169.254", "169.254.170.2", "100.100.100.200", "168.63.129.16", "192.0.0.192"],
  ...[
    "10.96.0.1",
    "10.244.1.7",
    "172.20.0.1",
    "172.31.255.255",
    "192.168.1.1",
    "100.64.0.1",
    "34.118.224.1",
    "240.0.0.1",
  ],
  ...[
    "fd00:ec2::254",
    "fd20:ce::254",
    "fe80::a9fe:a9fe",
    "fd00:10:96::1",
    "64:ff9b::a9fe:a9fe",
    "2002:a9fe:a9fe::",
  ],
];
const LET_THROUGH = [
  "1.1.1.1",
  "160.79.104.10",
  "172.32.0.1",
  "100.128.0.1",
  "2607:6bc0::10",
  "2001:4860:4860::8888",
];

function isIn(range, address) {
  const [start, bits] = range.split("/");
  if (net.isIP(start) !== net.isIP(address)) return false;
  const list = new net.BlockList();
  list.addSubnet(start, Number(bits), `ipv${net.isIP(start)}`);
  return list.check(address, `ipv${net.isIP(address)}`);
}

test(
  "the shipped policy is valid, selects only runs, and leaves them DNS and public addresses",
  SLOW,
  async () => {
    const { fleet, kubectl, ...on } = await onCluster();
    const manifest = (name) => [`--filename=${DEPLOY}/kubernetes/${name}.yaml`, "--output=json"];
    const { spec } = JSON.parse(
      await kubectl(["create", "--validate=strict", ...manifest("network-policy")]),
    );
    expect(await kubectl(["kustomize", `${DEPLOY}/kubernetes`])).toContain("kind: NetworkPolicy");
    expect([spec.policyTypes, spec.ingress]).toEqual([["Ingress", "Egress"], undefined]);

    const [dns, ...others] = spec.egress;
    expect(dns).toMatchObject({
      to: [{ podSelector: { matchLabels: { "k8s-app": "kube-dns" } } }],
      ports: [{ port: 53 }, { port: 53 }],
    });
    const blocks = others.flatMap(({ to }) => to.map(({ ipBlock }) => ipBlock));
    const isAllowed = (address) =>
      blocks.some(({ cidr, except }) => isIn(cidr, address) && !except.some((range) => isIn(range, address)));
    expect([...KEPT_OUT, ...LET_THROUGH].filter(isAllowed)).toEqual(LET_THROUGH);

    // The daemon's pod is made from the shipped template. It waits for good, since its volume is missing.
    const ofDaemon = ["create", "--dry-run=client", `--filename=${DEPLOY}/kubernetes/daemon.yaml`];
    const template = JSON.parse(await kubectl([...ofDaemon, "--output=jsonpath={.spec.template}"]));
    template.metadata.name = "daemon";
    template.spec.containers[0].image = TEST_IMAGE;
    template.spec.volumes.push({ name: "data", persistentVolumeClaim: { claimName: "missing" } });
    await kubectl(["create", "--filename=-"], JSON.stringify({ apiVersion: "v1", kind: "Pod", ...template }));
    const id = await fleet.sh(`echo ready; ${HOLD}`);
    await on.prints(id, "ready");
    const described = await kubectl(["describe", "networkpolicy", "warden-runs"]);
    const [, selector] = /PodSelector: +(.*)/.exec(described);
    const pods = (...args) => kubectl(["get", "pods", "--output=name", ...args]);
    expect(await pods()).toContain("pod/daemon");
    expect(await pods(`--selector=${selector}`)).toBe(await on.podOf(id));
    await on.release(id);
    expect(await on.closed(id)).toMatchObject({ state: "succeeded" });
  },
);
