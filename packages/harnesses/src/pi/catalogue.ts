import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { parseJson } from "@warden/base";
import type { Environment } from "@warden/protocol";
import { asFields, asList, asNumber, asText, type Fields } from "../common/fields.ts";
import type { PriceInquiry } from "../harness.ts";
import { findPrice } from "../prices.ts";

const DEADLINE_MS = 15_000;

/** Their replies tell which model Pi has chosen and whether it knows its price. */
export const OPENING = ["get_available_models", "get_state"].map((type) => ({ id: type, type }));

export function modelName(model: Fields): string | null {
  const [provider, id] = [asText(model.provider), asText(model.id)];
  return provider === null || id === null ? null : `${provider}/${id}`;
}

/** For a model that it does not know, Pi borrows another's prices. One that the user defined may have none. */
export function isPricedByPi(model: Fields, available: unknown): boolean {
  // It lists only the providers that it has credentials for.
  const peers = asList(available)
    .map(asFields)
    .filter(({ provider }) => provider === model.provider);
  const isKnown = peers.length === 0 || peers.some(({ id }) => id === model.id);
  return isKnown && Object.values(asFields(model.cost)).some((rate) => (asNumber(rate) ?? 0) > 0);
}

/** Asks Pi itself, since a name may be a pattern. No request is made of a model. */
export async function findUnpriced(inquiry: PriceInquiry): Promise<string | null> {
  if (findPrice(inquiry.model, inquiry.prices)) return null;
  const replies = await askPi(inquiry);
  const model = asFields(replies.get("get_state")?.model);
  const name = modelName(model);
  const isPriced = isPricedByPi(model, replies.get("get_available_models")?.models);
  return isPriced || findPrice(name, inquiry.prices) || model.provider === "unknown" ? null : name;
}

/** The models of the providers that Pi has credentials for. It is empty if Pi does not work. */
export async function listModels(binary: string, env: Environment): Promise<Fields[]> {
  const replies = await askPi({ binary, model: null, env });
  return asList(replies.get("get_available_models")?.models).map(asFields);
}

async function askPi({ binary, model, env }: Omit<PriceInquiry, "prices">): Promise<Map<unknown, Fields>> {
  const quiet = ["--no-session", "--no-mcp", "--no-approve", "--offline"];
  const args = ["--mode", "rpc", ...quiet, ...(model === null ? [] : ["--model", model])];
  const options = { env, cwd: "/", timeout: DEADLINE_MS, killSignal: "SIGKILL" } as const;
  const child = spawn(binary, args, { ...options, stdio: ["pipe", "pipe", "ignore"] });
  // A Pi that does not work gives no replies, and its run will say why.
  child.on("error", () => {});
  child.stdin.on("error", () => {}).write(OPENING.map((line) => `${JSON.stringify(line)}\n`).join(""));
  const replies = new Map<unknown, Fields>();
  const lines = createInterface({ input: child.stdout, signal: AbortSignal.timeout(DEADLINE_MS) });
  for await (const line of lines) {
    const { type, id, data } = asFields(parseJson(line));
    if (type === "response") replies.set(id, asFields(data));
    if (replies.size === OPENING.length) break;
  }
  child.stdin.end();
  return replies;
}
