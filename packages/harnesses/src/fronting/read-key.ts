import type { Environment } from "@warden/protocol";
import type { KeySource } from "./model-route.ts";

export interface KeyRequest {
  /** The key that the provider has just answered with a 401, if it has. */
  rejected: string | null;
  /** The user's proxy and certificate authorities. */
  outbound: Environment;
}

/** Gives the key for one request. Whoever made that request is told what it throws, so no error may quote a secret. */
export async function readKey(source: KeySource, _request: KeyRequest): Promise<string> {
  return source.value;
}
