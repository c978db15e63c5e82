import type { IncomingHttpHeaders } from "node:http";
import { toolsOf } from "./openai.ts";

export interface ModelRequest {
  script: string;
  /** How many tool results follow the script's name, so 0 for its first reply. */
  step: number;
  model: string;
  /** Every text block of the user's, oldest first. The harness adds some of its own. */
  userTexts: string[];
  /** A request that offers no tools, such as one for a title, is no step of the script. */
  isSideRequest: boolean;
  /** The names of the tools that it offers in full. */
  tools: string[];
  /** The whole request as JSON, to look for text in: a correction may come inside a tool's result. */
  raw: string;
  /** The header that it was authenticated with. */
  key?: string;
  headers?: IncomingHttpHeaders;
}

/** The position depends on the request alone, so one server can serve many agents and resumed ones. */
export function readConversation(body): ModelRequest {
  const userTexts: string[] = [];
  let script = "hello";
  let step = 0;
  for (const block of body.input ? inputBlocks(body.input) : userBlocks(body.messages)) {
    if (block.type === "tool_result") step += 1;
    if (block.type !== "text") continue;
    userTexts.push(block.text);
    const named = [...block.text.matchAll(/SCRIPT:([a-z0-9]+)/g)].at(-1);
    if (named) {
      script = named[1];
      step = 0;
    }
  }
  const tools = toolsOf(body).map(({ name, type }) => name ?? type);
  return {
    script,
    step,
    model: body.model,
    userTexts,
    tools,
    isSideRequest: tools.length === 0,
    raw: JSON.stringify(body),
  };
}

function userBlocks(messages) {
  return messages
    .filter(({ role }) => role === "user")
    .flatMap(({ content }) => (typeof content === "string" ? [{ type: "text", text: content }] : content));
}

/** The Responses API's items, in the shape of the Messages API's blocks. */
function inputBlocks(items) {
  return items.flatMap((item) => {
    if (item.type?.endsWith("_call_output")) return [{ type: "tool_result" }];
    return item.role === "user" ? item.content.map(({ text = "" }) => ({ type: "text", text })) : [];
  });
}
