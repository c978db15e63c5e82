import path from "node:path";

export interface OwnCgroup {
  folder: string;
  /** Those of a v1 hierarchy. Null under v2, which has one hierarchy for all. */
  controllers: string[] | null;
}

/** The folders of a process's cgroups, from its `cgroup` and `mountinfo` in /proc. */
export function ownCgroups(membership: string, mountinfo: string): OwnCgroup[] {
  const mounts = mountinfo.split("\n").map((line) => {
    const [, root = "", point = "", type, options = ""] =
      /^\S+ \S+ \S+ (\S+) (\S+) .* - (cgroup2?) \S+ (\S+)$/.exec(line) ?? [];
    return { root, point, type, options: options.split(",") };
  });
  return membership.split("\n").flatMap((line) => {
    const [, names, own] = /^\d+:([^:]*):(\/.*)$/.exec(line) ?? [];
    // A cgroup outside this process's namespace has a path that climbs out of its root.
    if (own === undefined || own.split("/").includes("..")) return [];
    const controllers = names ? names.split(",") : null;
    const mount = mounts.find(
      ({ root, type, options }) =>
        (controllers
          ? type === "cgroup" && controllers.every((name) => options.includes(name))
          : type === "cgroup2") && `${own}/`.startsWith(path.join(root, "/")),
    );
    return mount ? { folder: path.join(mount.point, path.relative(mount.root, own)), controllers } : [];
  });
}
