import path from "node:path";
import type { Environment } from "@warden/protocol";
import { INSIDE } from "@warden/run-folder";
import { readUserFile } from "../../common/user-files.ts";
import type { SandboxAccess } from "../account.ts";
import { isBaseUrl } from "../new-route.ts";

/** What a sandbox needs for a provider whose requests the harness signs itself, so that the gateway cannot front it. */
export interface Cloud {
  name: string;
  env: Environment;
  home: Record<string, string>;
  hosts: string[];
}

export function withCloud(access: SandboxAccess, cloud: Cloud | null): SandboxAccess {
  if (!cloud) return access;
  const endpoints = Object.entries(cloud.env).flatMap(([name, value]) =>
    /_(BASE|ENDPOINT)_URL/.test(name) && isBaseUrl(value) ? new URL(value).host : [],
  );
  return {
    ...access,
    env: { ...access.env, ...cloud.env },
    home: { ...access.home, ...cloud.home },
    trustedHosts: [...access.trustedHosts, ...cloud.hosts, ...endpoints],
    exposed: cloud.name,
  };
}

/** Copies a file to `name` in the sandbox's home, and points the variable at the copy. */
export function withFile(
  cloud: Cloud,
  variable: string,
  name: string,
  content = readUserFile(cloud.env[variable] ?? ""),
): Cloud {
  if (content === "") return cloud;
  return {
    ...cloud,
    env: { ...cloud.env, [variable]: path.join(INSIDE.home, name) },
    home: { ...cloud.home, [name]: content },
  };
}
