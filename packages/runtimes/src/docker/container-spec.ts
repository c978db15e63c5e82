import fs from "node:fs";
import type { Environment } from "@warden/protocol";
import { type Box, type DockerEngine, INSIDE, type Limits } from "@warden/run-folder";
import type Docker from "dockerode";
import { leaveRelayRunning } from "../boxed/relay/start-relay.ts";
import { throughShell } from "../boxed/through-shell.ts";
import { LABELS } from "../labels.ts";
import type { Traits } from "./traits.ts";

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

/** Podman's init heeds no variable, so a second one passes a signal on to the work's children. */
const PODMAN_INIT = ["/run/podman-init", "-g", "--"];

const USUAL_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

export function containerSpec(
  order: ContainerOrder,
  imageEnv: string[],
  traits: Traits,
): Docker.ContainerCreateOptions {
  const { box, cwd, streams } = order;
  const { labels, image, limits } = box.engine;
  const isPodman = traits.product === "Podman";
  const { User, UsernsMode } = userOf(box.engine, traits);
  const imagePath = imageEnv.find((entry) => entry.startsWith("PATH="))?.slice("PATH=".length) ?? USUAL_PATH;
  // With the variable, the init process passes a signal on to the work's children too.
  const { env, exec } = throughShell({
    PATH: [...box.searchPath, imagePath].join(":"),
    TINI_KILL_PROCESS_GROUP: "1",
    ...order.env,
  });
  const hasInput = streams !== "log";
  // Podman would fill a cover with a copy of what it is to hide.
  const cover = isPodman ? "mode=755,notmpcopyup" : "mode=755";
  const covers = box.mounts.filter(({ kind }) => kind === "empty").map(({ target }) => [target, cover]);
  const hasTmp = box.mounts.some(({ target }) => target === "/tmp");
  return {
    name: `warden-${labels[LABELS.run]}-${labels[LABELS.attempt]}`,
    Image: image,
    Labels: labels,
    Entrypoint: [...(isPodman ? PODMAN_INIT : []), ...entrypointOf(order, exec)],
    Cmd: [],
    WorkingDir: cwd,
    Env: Object.entries(env).map(([name, value]) => `${name}=${value}`),
    User,
    Tty: streams === "terminal",
    OpenStdin: hasInput,
    StdinOnce: hasInput,
    AttachStdin: hasInput,
    // Podman would give a container that is removed by force ten more seconds.
    ...(isPodman && { StopSignal: "SIGKILL" }),
    Healthcheck: { Test: ["NONE"] },
    HostConfig: {
      Init: true,
      UsernsMode,
      CapDrop: ["ALL"],
      // Under SELinux, Podman would deny the work its folders unless they were labelled anew, the user's own among them.
      SecurityOpt: ["no-new-privileges", ...(isPodman ? ["label=disable"] : [])],
      ReadonlyRootfs: true,
      ...limitsOf(limits, traits),
      // Podman names this machine by itself, and its older versions refuse `host-gateway`.
      ...(box.network === "open"
        ? { ExtraHosts: isPodman ? [] : ["host.docker.internal:host-gateway"] }
        : { NetworkMode: "none" }),
      Tmpfs: { ...(!hasTmp && { "/tmp": "exec,mode=1777" }), ...Object.fromEntries(covers) },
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
      // What a broken connection missed is read from here. These drivers keep bytes as they are.
      LogConfig: isPodman
        ? { Type: "k8s-file", Config: {} }
        : { Type: "local", Config: { "max-size": "64g", "max-file": "1", compress: "false" } },
    },
  };
}

/** The work must be the owner of its folders, whom a rootless engine maps to root. Only Podman can undo that. */
function userOf(
  { user, socket }: DockerEngine,
  { product, isRootless }: Traits,
): { User: string; UsernsMode?: string } {
  const User = `${user.uid}:${user.gid}`;
  // A daemon in one of the engine's containers sees the socket as root's, and has the same users as its siblings.
  if (!isRootless || fs.statSync(socket).uid !== user.uid) return { User };
  return product === "Podman" ? { User, UsernsMode: "keep-id" } : { User: "0:0" };
}

/** An engine refuses a limit that it cannot enforce, and more CPUs than the machine has. */
function limitsOf({ memory, cpus, pids }: Limits, traits: Traits): Docker.HostConfig {
  return {
    ...(traits.limited.includes("memory") && { Memory: memory, MemorySwap: memory }),
    ...(traits.limited.includes("cpus") && { NanoCpus: Math.round(Math.min(cpus, traits.cpus) * 1e9) }),
    ...(traits.limited.includes("pids") && { PidsLimit: pids }),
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
