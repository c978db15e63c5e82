import type { ClientContext } from "@agentclientprotocol/sdk";
import { asFields, asList, asText, asTexts, type Fields } from "../common/fields.ts";
import type { Assignment } from "../harness.ts";
import type { Profile } from "./profile.ts";

export interface Session {
  id: string;
  model: string | null;
  /** It takes a message in the middle of a turn. */
  canSteer: boolean;
  takesImages: boolean;
  /** Those that must go with the first prompt, since the agent has no other way to take them. */
  instructions: string | null;
}

const PROTOCOL_VERSION = 1;
const GREETING_PATIENCE_MS = 60_000;
export const AUTHENTICATION_REQUIRED = -32000;

/** Greets the agent and opens the conversation. Null if that is an earlier one, which the agent cannot give. */
export async function openSession(
  agent: ClientContext,
  profile: Profile,
  assignment: Assignment,
): Promise<Session | null> {
  const { cwdInside: cwd, model, resumeSession, hasMoved, instructions } = assignment;
  const greeting = await greet(agent);
  const capabilities = asFields(greeting.agentCapabilities);
  const method = resumeSession === null ? "session/new" : resumingMethod(capabilities);
  if (method === null) return null;
  const { list, systemPrompt: hasSystemPrompt } = asFields(capabilities.sessionCapabilities);
  if (hasMoved && list && !profile.canMove && !(await isListedIn(agent, cwd, resumeSession))) return null;

  const systemPrompt = { mode: "append", content: [{ type: "text", text: instructions }] };
  const request = {
    ...{ cwd, mcpServers: [] },
    ...(resumeSession !== null && { sessionId: resumeSession }),
    ...(Boolean(hasSystemPrompt) && instructions !== null && { systemPrompt }),
  };
  const opened = await agent.request(method, request).then(asFields, (error: unknown) => {
    // Each agent has an error of its own for a session that it lacks.
    if (resumeSession === null || asFields(error).code === AUTHENTICATION_REQUIRED) throw error;
    return null;
  });
  if (opened === null) return null;
  const id = asText(opened.sessionId) ?? resumeSession;
  if (id === null) throw new Error("it opened a session with no id");

  if (model !== null && !profile.hasModelFlag) await chooseModel(agent, id, opened, model);
  const isTold = hasSystemPrompt || (resumeSession !== null && !hasMoved);
  return {
    id,
    model: model ?? asText(modelOption(opened)?.currentValue),
    canSteer: asFields(asFields(greeting._meta).steering).supported === true,
    takesImages: asFields(capabilities.promptCapabilities).image === true,
    instructions: isTold ? null : instructions,
  };
}

/** With no capability for files or terminals on offer, an agent uses its own. */
async function greet(agent: ClientContext): Promise<Fields> {
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise<never>((_, reject) => {
    const why = `it did not answer \`initialize\` in ${GREETING_PATIENCE_MS / 1000} seconds: check that its command starts it as an ACP agent`;
    timer = setTimeout(() => reject(new Error(why)), GREETING_PATIENCE_MS);
  });
  const answer = agent.request("initialize", { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} });
  const greeting = asFields(await Promise.race([answer, silence]).finally(() => clearTimeout(timer)));
  if (greeting.protocolVersion === PROTOCOL_VERSION) return greeting;
  throw new Error(
    `it speaks version ${JSON.stringify(greeting.protocolVersion)} of the protocol, and warden speaks ${PROTOCOL_VERSION}: use another release of it`,
  );
}

function resumingMethod({ sessionCapabilities, loadSession }: Fields): string | null {
  if (asFields(sessionCapabilities).resume) return "session/resume";
  return loadSession === true ? "session/load" : null;
}

/** An agent may open a session of another directory, and then work in that one. OpenCode does, even in a fork. */
async function isListedIn(agent: ClientContext, cwd: string, sessionId: string | null): Promise<boolean> {
  const { sessions } = asFields(await agent.request("session/list", { cwd }).catch(() => null));
  return asList(sessions)
    .map(asFields)
    .some((each) => each.sessionId === sessionId && each.cwd === cwd);
}

async function chooseModel(
  agent: ClientContext,
  sessionId: string,
  opened: Fields,
  model: string,
): Promise<void> {
  const option = modelOption(opened);
  if (option) {
    const choices = asList(option.options).flatMap((each) => [each, ...asList(asFields(each).options)]);
    const values = asTexts(choices.map((choice) => asFields(choice).value));
    const value = values.includes(model) ? model : values.find((each) => each.endsWith(`/${model}`));
    const configId = asText(option.id) ?? "model";
    await agent.request("session/set_config_option", { sessionId, configId, value: value ?? model });
  } else if (opened.models) {
    // Agents that predate the session's options have this method.
    await agent.request("session/set_model", { sessionId, modelId: model });
  } else {
    throw new Error("it offers no choice of model: leave out --model, and name the model in its `command`");
  }
}

function modelOption({ configOptions }: Fields): Fields | undefined {
  return asList(configOptions)
    .map(asFields)
    .find(({ category }) => category === "model");
}
