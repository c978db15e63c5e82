import { AbsolutePath, AllowedHosts, Label, Size } from "@warden/protocol/schemas/fields";
import * as z from "zod";

export const SandboxSettings = z.strictObject({
  read_only: z.array(AbsolutePath).default([]),
  allow_hosts: AllowedHosts.default([]),
  memory: Size.prefault("4G"),
  cpus: z.number().min(0.01).default(2),
  pids: z.int().min(1).default(2048),
  image: Label.optional(),
});
export type SandboxSettings = z.output<typeof SandboxSettings>;

export const DockerSettings = z.strictObject({
  host: z
    .string()
    .regex(/^unix:\/\/\//, "must be a socket of this machine, such as unix:///var/run/docker.sock")
    .optional(),
  /** For a daemon in a container: where the engine's machine has each of the daemon's folders. */
  host_paths: z.record(AbsolutePath, AbsolutePath).default({}),
});
export type DockerSettings = z.output<typeof DockerSettings>;
