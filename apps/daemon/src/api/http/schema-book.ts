import * as z from "zod";

type JsonSchema = z.core.JSONSchema.BaseSchema;

const LOCAL = "#/$defs/";
const SHARED = "#/components/schemas/";

/** Writes zod's schemas as OpenAPI wants them, and collects those that have an id. */
export class SchemaBook {
  readonly named: Record<string, JsonSchema> = {};

  describe(schema: z.ZodType, io: "input" | "output"): JsonSchema {
    // The schema is wrapped in an array, because zod never writes the root schema as a reference.
    const written = z.toJSONSchema(z.array(schema), {
      io,
      override: ({ jsonSchema }) => tidy(jsonSchema, io),
    });
    const { items, $defs } = JSON.parse(JSON.stringify(written), (key, value: unknown) =>
      key === "$ref" && typeof value === "string" ? value.replace(LOCAL, SHARED) : value,
    ) as { items: JsonSchema; $defs?: Record<string, JsonSchema> };
    Object.assign(this.named, $defs);
    return items;
  }
}

function tidy(schema: JsonSchema, io: "input" | "output"): void {
  // A newer daemon may add fields to a reply.
  if (io === "output" && schema.additionalProperties === false) delete schema.additionalProperties;
  if (schema.minimum === Number.MIN_SAFE_INTEGER) delete schema.minimum;
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
  if (schema.format) delete schema.pattern;
  // A query spells a boolean as the text "true" or "false".
  if (schema.enum?.join() === "true,false") {
    schema.type = "boolean";
    delete schema.enum;
  }
}
