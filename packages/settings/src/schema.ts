import { ADDRESS_HINT, describeStoreUrl, parseAddress, STORE_URL_HINT } from "@warden/base";
import { FORGES, PERMISSION_MODES, RUNTIMES } from "@warden/protocol";
import {
  Argument,
  Deadline,
  Handle,
  HttpUrl,
  Label,
  Path,
  PositiveDuration,
  Size,
} from "@warden/protocol/schemas/fields";
import * as z from "zod";
import { KubernetesSettings } from "./kubernetes.ts";
import { NotifySettings } from "./notify.ts";
import { Prices } from "./prices.ts";
import { DockerSettings, SandboxSettings } from "./sandbox.ts";

const Address = z.string(`must be ${ADDRESS_HINT}`).transform((text, context) => {
  const address = parseAddress(text);
  if (!address) context.addIssue({ code: "custom", message: `must be ${ADDRESS_HINT}, not "${text}"` });
  return address ?? z.NEVER;
});

// YAML reads `RETRIES: 3` as a number, where its writer meant text.
const Variable = z.union([z.string(), z.number(), z.boolean()], "must be text").transform(String);

const ORIGIN_HINT = "must be a scheme and a host with no path, such as https://warden.example.com";
const Origin = z
  .url({ protocol: /^https?$/, error: ORIGIN_HINT })
  .regex(/^\w+:\/\/[^/?#@]+\/?$/, ORIGIN_HINT)
  .transform((url) => new URL(url).origin);

export const AgentSettings = z.strictObject({
  harness: Label.optional(),
  model: Label.optional(),
  instructions: Argument.optional(),
  binary: Path.optional(),
  command: z.array(Argument).min(1).optional(),
  args: z.array(Argument).optional(),
  // biome-ignore lint/suspicious/noControlCharactersInRegex: The pattern is published, and not every validator reads `\0`.
  env: z.record(z.string().regex(/^[^=\x00]+$/, "is not a variable's name"), Variable).default({}),
  max_usd: z.number().positive().optional(),
  permissions: z.enum(PERMISSION_MODES).optional(),
  allow: z.array(Label).default([]),
  fallback: z.array(Label).optional(),
});
export type AgentSettings = z.output<typeof AgentSettings>;

export const Settings = z.strictObject({
  addr: Address.prefault("127.0.0.1:8765"),
  runtime: z.enum(RUNTIMES).default("local"),
  sandbox: SandboxSettings.prefault({}),
  docker: DockerSettings.prefault({}),
  kubernetes: KubernetesSettings.prefault({}),
  max_concurrent: z.int().min(1).default(16),
  max_open_runs: z.int().min(1).default(100_000),
  max_usd_per_day: z.number().positive().optional(),
  max_log_size: Size.prefault("4G"),
  disk_full_timeout: PositiveDuration.prefault("5m"),
  scrub_interval: PositiveDuration.prefault("10m"),
  autostart: z.boolean().default(true),
  store_url: z.string().refine(describeStoreUrl, `must be ${STORE_URL_HINT}`).optional(),
  tmux: z
    .strictObject({
      binary: Path.default("tmux"),
      timeout: Deadline.prefault("3s"),
      max_panes: z.int().min(1).default(500),
    })
    .prefault({}),
  notify: NotifySettings.prefault({}),
  git: z
    .strictObject({
      remote_timeout: Deadline.prefault("10m"),
      poll_interval: Deadline.prefault("30s"),
      watch_rounds: z.int().min(0).default(5),
      watch_for: PositiveDuration.prefault("14d"),
      forges: z
        .record(
          Label,
          z.strictObject({ kind: z.enum(FORGES), url: z.url({ protocol: /^https?$/ }).optional() }),
        )
        .default({}),
    })
    .prefault({}),
  judge: z
    .strictObject({
      model: Label.default("claude-sonnet-5-5"),
      url: HttpUrl.optional(),
      max_usd_per_day: z.number().positive().default(5),
      check: Label.optional(),
    })
    .prefault({}),
  web: z
    .strictObject({ origins: z.array(Origin).default([]), public_projects: z.array(Handle).default([]) })
    .prefault({}),
  children: z
    .strictObject({ max_depth: z.int().min(0).default(3), max_runs: z.int().min(0).default(100) })
    .prefault({}),
  agents: z.record(Label, AgentSettings).default({}),
  prices: Prices.default({}),
  check_timeout: PositiveDuration.prefault("30m"),
  stall_timeout: PositiveDuration.prefault("15m"),
});
export type Settings = z.output<typeof Settings>;
