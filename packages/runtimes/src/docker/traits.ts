import type { LimitName } from "@warden/run-folder";
import type Docker from "dockerode";
import type { Engine } from "./engine.ts";

/** How the engines that speak Docker's API differ. */
export interface Traits {
  product: "Docker" | "Podman";
  /** It runs as an ordinary user, who is root in its containers unless they are told otherwise. */
  isRootless: boolean;
  cpus: number;
  /** The limits that it can enforce. A rootless engine has only the cgroup controllers that are delegated to its user. */
  limited: LimitName[];
}

interface DockerInfo {
  NCPU: number;
  SecurityOptions?: string[] | null;
  MemoryLimit: boolean;
  CpuCfsQuota: boolean;
  PidsLimit: boolean;
}

interface PodmanInfo {
  host: { cpus: number; cgroupControllers: string[] | null; security: { rootless: boolean } };
}

export const LIMIT_NAMES: LimitName[] = ["memory", "cpus", "pids"];
const CONTROLLERS: Record<LimitName, string> = { memory: "memory", cpus: "cpu", pids: "pids" };

export function findTraits(engine: Engine): Promise<Traits> {
  return engine.ask(async (docker) => {
    const { Components = [] } = await docker.version();
    return Components.some(({ Name }) => Name.startsWith("Podman")) ? ofPodman(docker) : ofDocker(docker);
  });
}

async function ofDocker(docker: Docker): Promise<Traits> {
  const info: DockerInfo = await docker.info();
  const can = { memory: info.MemoryLimit, cpus: info.CpuCfsQuota, pids: info.PidsLimit };
  return {
    product: "Docker",
    isRootless: info.SecurityOptions?.includes("name=rootless") ?? false,
    cpus: info.NCPU,
    limited: LIMIT_NAMES.filter((name) => can[name]),
  };
}

/** Podman's copy of Docker's `info` claims limits that a rootless engine ignores, so its own is asked. */
async function ofPodman({ modem }: Docker): Promise<Traits> {
  const request = { method: "GET", path: "/v4.0.0/libpod/info", statusCodes: { 200: true } };
  const { host } = await new Promise<PodmanInfo>((resolve, reject) =>
    modem.dial(request, (error: Error | null, info: unknown) =>
      error ? reject(error) : resolve(info as PodmanInfo),
    ),
  );
  return {
    product: "Podman",
    isRootless: host.security.rootless,
    cpus: host.cpus,
    limited: LIMIT_NAMES.filter((name) => host.cgroupControllers?.includes(CONTROLLERS[name])),
  };
}
