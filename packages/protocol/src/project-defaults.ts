import type { ProjectSettings } from "./schemas/project.ts";

/** What a new project starts with, and what `--unset` puts back. */
export const PROJECT_DEFAULTS: ProjectSettings = {
  agent: null,
  base: null,
  permissions: null,
  allow: [],
  runtime: null,
  network: null,
  allow_hosts: [],
  setup: null,
  check: null,
  copy: [],
  push: null,
  pr: false,
  watch: false,
  issues: null,
  trusted_bots: [],
  land: false,
  forge: null,
  max_usd: null,
  max_usd_per_day: null,
  max_concurrent: null,
};
