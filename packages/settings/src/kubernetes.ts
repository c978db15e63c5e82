import { AbsolutePath, Label, PositiveDuration, Size } from "@warden/protocol/schemas/fields";
import * as z from "zod";

export const KubernetesSettings = z.strictObject({
  kubeconfig: AbsolutePath.optional(),
  context: Label.optional(),
  namespace: z
    .string()
    .regex(
      /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/,
      "must be a namespace's name: lower case, digits and hyphens",
    )
    .optional(),
  requests: z
    .strictObject({ cpus: z.number().min(0.001).default(0.25), memory: Size.prefault("512M") })
    .prefault({}),
  node_selector: z.record(z.string(), z.string()).default({}),
  image_pull_policy: z.enum(["Always", "IfNotPresent", "Never"]).optional(),
  image_pull_secrets: z.array(Label).default([]),
  start_timeout: PositiveDuration.prefault("10m"),
  copy_interval: PositiveDuration.prefault("1m"),
});
export type KubernetesSettings = z.output<typeof KubernetesSettings>;
