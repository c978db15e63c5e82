import { randomUUID } from "node:crypto";
import type { PermissionOptionKind, RequestPermissionResponse } from "@agentclientprotocol/sdk";
import { asFields, asList, asText } from "../common/fields.ts";
import type { Answer, Assignment, Link, ToolCall } from "../harness.ts";
import { isPreapproved } from "./preapproved.ts";
import type { KnownCall } from "./tool-calls.ts";

interface Request {
  call: ToolCall;
  options: unknown;
  reply(response: RequestPermissionResponse): void;
}

const CANCELLED: RequestPermissionResponse = { outcome: { outcome: "cancelled" } };

/** The agent's requests for permission. */
export class Permissions {
  readonly #link: Pick<Link, "emit">;
  readonly #assignment: Assignment;
  readonly #open = new Map<string, Request>();

  constructor(link: Pick<Link, "emit">, assignment: Assignment) {
    this.#link = link;
    this.#assignment = assignment;
  }

  ask(known: KnownCall, options: unknown, withdrawn: AbortSignal): Promise<RequestPermissionResponse> {
    if (isPreapproved(known, this.#assignment)) return Promise.resolve(choose(options, true));
    return new Promise((reply) => {
      // The agent's own ids count from 0 in each process, so a stale answer could fit a later attempt's question.
      const id = randomUUID();
      this.#open.set(id, { call: known.call, options, reply });
      withdrawn.addEventListener("abort", () => this.#cancel(id));
      this.#link.emit({ kind: "question", id, call: known.call });
    });
  }

  /** Gives the call that was asked about, or null if its question is closed. */
  answer(id: string, { allow }: Answer): ToolCall | null {
    const request = this.#open.get(id);
    this.#open.delete(id);
    request?.reply(choose(request.options, allow));
    return request?.call ?? null;
  }

  cancelAll(): void {
    for (const id of this.#open.keys()) this.#cancel(id);
  }

  #cancel(id: string): void {
    this.#open.get(id)?.reply(CANCELLED);
    if (this.#open.delete(id)) this.#link.emit({ kind: "question_withdrawn", id });
  }
}

/** An answer is for one call. An agent may store an "always" in the user's settings, so that is the last resort. */
function choose(options: unknown, allow: boolean): RequestPermissionResponse {
  const kinds: PermissionOptionKind[] = allow
    ? ["allow_once", "allow_always"]
    : ["reject_once", "reject_always"];
  const offered = asList(options).map(asFields);
  const optionId = asText(kinds.flatMap((kind) => offered.filter((each) => each.kind === kind))[0]?.optionId);
  return optionId === null ? CANCELLED : { outcome: { outcome: "selected", optionId } };
}
