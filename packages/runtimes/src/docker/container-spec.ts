import type { Environment } from "@warden/protocol";
import { type Box, type DockerEngine, INSIDE } from "@warden/run-folder";
import type Docker from "dockerode";
import { leaveRelayRunning } from "../boxed/relay/start-relay.ts";
import { throughShell } from "../boxed/through-shell.ts";
import { LABELS } from "../labels.ts";

/** One process of the work, as its container is to run it. */
export interface ContainerOrder {
  box: Box & { engine: DockerEngine };
  argv: string[];
  cwd: string;
  env: Environment;
  umask: number;
  /** `log` has no input, and one stream for all its output. */
  streams: "log" | "pipes" | "terminal";
}

/** Left in the scratch folder if the image lacks the program, which the exit code alone cannot tell. */
export const NO_PROGRAM_FILE = "no-program";

const USUAL_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

export function containerSpec(
  order: ContainerOrder,
  imageEnv: string[],
  machineCpus: number,
): Docker.ContainerCreateOptions {
  const { box, cwd, streams } = order;
  const { labels, image, user, limits } = box.engine;
  const imagePath = imageEnv.find((entry) => entry.startsWith("PATH="))?.slice("PATH=".length) ?? USUAL_PATH;
  // With the variable, the init process passes a signal on to the work's children too.
  const { env, exec } = throughShell({
    PATH: [...box.searchPath, imagePath].join(":"),
    TINI_KILL_PROCESS_GROUP: "1",
    ...order.env,
  });
  const hasInput = streams !== "log";
  const covers = box.mounts.filter(({ kind }) => kind === "empty").map(({ target }) => [target, "mode=755"]);
  return {
    name: `warden-${labels[LABELS.run]}-${labels[LABELS.attempt]}`,
    Image: image,
    Labels: labels,
    Entrypoint: entrypointOf(order, exec),
    Cmd: [],
    WorkingDir: cwd,
    Env: Object.entries(env).map(([name, value]) => `${name}=${value}`),
    User: `${user.uid}:${user.gid}`,
    Tty: streams === "terminal",
    OpenStdin: hasInput,
    StdinOnce: hasInput,
    AttachStdin: hasInput,
    Healthcheck: { Test: ["NONE"] },
    HostConfig: {
      Init: true,
      CapDrop: ["ALL"],
      SecurityOpt: ["no-new-privileges"],
      ReadonlyRootfs: true,
      Memory: limits.memory,
      MemorySwap: limits.memory,
      // The engine refuses more than the machine has.
      NanoCpus: Math.round(Math.min(limits.cpus, machineCpus) * 1e9),
      PidsLimit: limits.pids,
      ...(box.network === "open"
        ? { ExtraHosts: ["host.docker.internal:host-gateway"] }
        : { NetworkMode: "none" }),
      Tmpfs: { "/tmp": "exec,mode=1777", ...Object.fromEntries(covers) },
      Mounts: box.mounts.flatMap((mount) =>
        mount.kind === "empty"
          ? []
          : {
              Type: "bind" as const,
              Source: mount.source,
              Target: mount.target,
              ReadOnly: mount.kind === "read",
            },
      ),
      // What a broken connection missed is read from here. This driver keeps bytes as they are.
      LogConfig: { Type: "local", Config: { "max-size": "64g", "max-file": "1", compress: "false" } },
    },
  };
}

function entrypointOf({ box, argv, umask, streams }: ContainerOrder, exec: string): string[] {
  const steps = [
    // Two streams would lose their order on the way out.
    ...(streams === "log" ? ["exec 2>&1"] : []),
    ...(box.relay ? [leaveRelayRunning(box.relay)] : []),
    `umask ${umask.toString(8)}`,
    `command -v -- "$1" >/dev/null || true >${INSIDE.scratch}/${NO_PROGRAM_FILE}`,
    "unset TINI_KILL_PROCESS_GROUP",
    exec,
  ];
  return ["/bin/sh", "-c", steps.join("; "), "sh", ...argv];
}
