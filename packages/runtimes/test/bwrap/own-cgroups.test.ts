import { expect, test } from "vitest";
import { ownCgroups } from "../../src/bwrap/cgroup/own-cgroups.ts";

const mount = (root, point, type, options) =>
  `30 24 0:26 ${root} ${point} rw,nosuid shared:4 - ${type} ${type} ${options}\n`;
const V2 = mount("/", "/sys/fs/cgroup", "cgroup2", "rw,nsdelegate");

test("under v2 there is one folder, unless it is outside the namespace", () => {
  expect(ownCgroups("0::/user.slice/a.scope\n", V2)).toEqual([
    { folder: "/sys/fs/cgroup/user.slice/a.scope", controllers: null },
  ]);
  expect(ownCgroups("0::/../other\n", V2)).toEqual([]);
});

test("under v1 each mounted hierarchy has one, also where only a part of it is mounted", () => {
  const mounts =
    mount("/", "/sys/fs/cgroup/cpuset", "cgroup", "rw,cpuset") +
    mount("/", "/sys/fs/cgroup/cpu,cpuacct", "cgroup", "rw,cpu,cpuacct") +
    mount("/docker/ab", "/sys/fs/cgroup/memory", "cgroup", "rw,memory") +
    mount("/docker/ab", "/sys/fs/cgroup/pids", "cgroup", "rw,pids");
  const membership = "5:blkio:/\n4:pids:/docker/abc\n3:memory:/docker/ab/inner\n2:cpu,cpuacct:/a\n0::/\n";
  expect(ownCgroups(membership, mounts)).toEqual([
    { folder: "/sys/fs/cgroup/memory/inner", controllers: ["memory"] },
    { folder: "/sys/fs/cgroup/cpu,cpuacct/a", controllers: ["cpu", "cpuacct"] },
  ]);
});
