// The values that an option may take. They are apart from the schemas, so that the command line needs no zod for them.

export const PERMISSION_MODES = ["ask", "edits", "all"] as const;
export type PermissionMode = (typeof PERMISSION_MODES)[number];

export const RUNTIMES = ["local", "bwrap", "docker", "kubernetes"] as const;
export type RuntimeName = (typeof RUNTIMES)[number];

export const NETWORKS = ["open", "none", "allowlist"] as const;
export type Network = (typeof NETWORKS)[number];

export const FORGES = ["github", "gitea", "forgejo"] as const;

export const OVERLAPS = ["skip", "allow"] as const;

/** The `tool` of a denial or a question that is about a host. */
export const NETWORK_TOOL = "network";
