import type { StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import * as z from "zod";

type Side = "input" | "output";

/** For the SDK to list and not to apply, so that bad input gets warden's own words and a newer daemon may add fields. */
export function published({ shape }: z.ZodObject, side: Side): StandardSchemaWithJSON {
  const { jsonSchema } = z.object(shape)["~standard"];
  const input: typeof jsonSchema.input = (options) =>
    JSON.parse(
      JSON.stringify(jsonSchema.input(options), (key, value) =>
        isNoise(key, value, side) ? undefined : value,
      ),
    );
  return {
    "~standard": {
      version: 1,
      vendor: "warden",
      validate: (value) => ({ value }),
      jsonSchema: { input, output: input },
    },
  };
}

/** The list of tools takes up an agent's context. A reply's schema is for the client's checks, and needs no prose. */
function isNoise(key: string, value: unknown, side: Side): boolean {
  if (key === "minimum" || key === "maximum") return Math.abs(Number(value)) === Number.MAX_SAFE_INTEGER;
  return typeof value === "string" && (key === "$schema" || (key === "description" && side === "output"));
}
