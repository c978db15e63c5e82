import { randomUUID } from "node:crypto";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { abridge, messageOf, plainLine } from "@warden/base";
import { outboundFetch } from "@warden/http";
import type { WebhookSettings } from "@warden/settings";
import { payloadFor } from "./formats.ts";
import type { Send } from "./send.ts";

/** `fetch` does not tell a server that is slow from one that was never reached. Its library does so here. */
const HEADERS_SENT = "undici:client:sendHeaders";
const COMPLAINT_LENGTH = 200;
const SHORTEST_SECRET = 4;

/** A webhook's URL and headers are often its secret, so an answer names only the host. */
export function webhookTarget(webhook: WebhookSettings): Send {
  const fetch = outboundFetch();
  return async (notification, signal) => {
    const { url, login } = splitLogin(webhook.url);
    const { body, headers: own } = payloadFor(webhook, notification);
    const headers = new Headers({ ...own, "idempotency-key": notification.id });
    if (login) headers.set("authorization", `Basic ${login}`);
    for (const [name, value] of Object.entries(webhook.headers)) headers.set(name, value);
    const requestId = randomUUID();
    headers.set("warden-request", requestId);

    let isSent = false;
    function onSent(message: unknown): void {
      isSent ||= (message as { headers: string }).headers.includes(requestId);
    }
    const hide = (text: string): string =>
      abridge(plainLine(withoutSecrets(text, webhook)), COMPLAINT_LENGTH);
    subscribe(HEADERS_SENT, onSent);
    try {
      const response = await fetch(url, { method: "POST", headers, body, signal, redirect: "manual" });
      const { ok, status } = response;
      const complaint = hide(await readComplaint(response));
      const text = `${url.host} answered HTTP ${status}${complaint && `: ${complaint}`}`;
      const mayPass = status >= 500 || status === 408 || status === 429;
      return { outcome: ok ? "taken" : mayPass ? "failed" : "refused", text };
    } catch (error) {
      const cause = error instanceof Error && error.cause ? error.cause : error;
      const why = signal.aborted
        ? "no connection was made in time"
        : hide(messageOf(cause)) || "no connection";
      return {
        outcome: signal.aborted && isSent ? "late" : "failed",
        text: `cannot reach ${url.host}: ${why}`,
      };
    } finally {
      unsubscribe(HEADERS_SENT, onSent);
    }
  };
}

function splitLogin(address: string): { url: URL; login: string | null } {
  const url = new URL(address);
  const { username, password } = url;
  if (!username && !password) return { url, login: null };
  Object.assign(url, { username: "", password: "" });
  return { url, login: Buffer.from(decodeURIComponent(`${username}:${password}`)).toString("base64") };
}

/** The start of a refusal's body, where Slack and ntfy give their reason. A page of HTML says nothing in so few words. */
async function readComplaint({ ok, body, headers }: Response): Promise<string> {
  const reader = body?.getReader();
  const isWanted = !ok && !headers.get("content-type")?.includes("html");
  const first = isWanted ? await reader?.read().catch(() => null) : null;
  await reader?.cancel().catch(() => {});
  return new TextDecoder().decode(first?.value).trim();
}

/** A server may quote the request. */
function withoutSecrets(text: string, { url: address, headers }: WebhookSettings): string {
  const { pathname, searchParams, password } = new URL(address);
  const secrets = [
    ...Object.values(headers).flatMap((value) => [value, ...value.split(/[\s=;]+/)]),
    ...pathname.split("/"),
    ...searchParams.values(),
    password,
    decodeURIComponent(password),
    splitLogin(address).login ?? "",
  ];
  return secrets
    .filter(({ length }) => length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length)
    .reduce((hidden, secret) => hidden.replaceAll(secret, "[redacted]"), text);
}
