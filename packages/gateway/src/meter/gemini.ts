import { asFields, asList, asNumber, type Fields } from "@warden/harnesses";

const GENERATES = /\/models\/([^/:]+):(?:streamG|g)enerateContent$/;

/** Gemini's API names the model in the path. Null for any other request. */
export function modelInPath(path: string): string | null {
  return GENERATES.exec(path)?.[1] ?? null;
}

/** A reply of Gemini's API, or one chunk of it, with the fields of Chat Completions. Any other value is given as it is. */
export function asChatCompletion(body: Fields): Fields {
  if (body.candidates === undefined && body.usageMetadata === undefined) return body;
  const candidates = asList(body.candidates).map(asFields);
  const told = asFields(body.usageMetadata);
  const sum = (...names: string[]): number =>
    names.reduce((total, name) => total + (asNumber(told[name]) ?? 0), 0);
  const usage = {
    prompt_tokens: sum("promptTokenCount", "toolUsePromptTokenCount"),
    prompt_tokens_details: { cached_tokens: sum("cachedContentTokenCount") },
    completion_tokens: sum("candidatesTokenCount", "thoughtsTokenCount"),
  };
  return {
    model: body.modelVersion,
    choices: candidates.map(({ content }) => ({ delta: content })),
    usage: usage.prompt_tokens > 0 ? usage : null,
    // Each chunk tells the usage so far.
    isPartial: candidates.some(({ finishReason }) => finishReason === undefined),
  };
}
