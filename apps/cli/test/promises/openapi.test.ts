import { Validator } from "@seriousme/openapi-schema-validator";
import { ENDPOINTS } from "@warden/protocol";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
// surfaces.test.ts shows that this is what the daemon serves.
import document from "../fixtures/promises/openapi.json" with { type: "json" };

test("the OpenAPI document is valid 3.1, and has every route", async () => {
  const validator = new Validator();
  expect([await validator.validate(document), validator.version]).toEqual([{ valid: true }, "3.1"]);
  const { paths } = validator.resolveRefs();
  const described = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { operationId }]) => [operationId, { method, path }]),
  );
  expect(Object.fromEntries(described)).toEqual(ENDPOINTS);
  for (const { method, path } of Object.values(ENDPOINTS))
    expect(paths[path][method].responses).toHaveProperty("default");
  expect(document.components.schemas.Dispatch.properties.command.type).toBe("array");

  // OpenAPI's own schema does not look inside the schemas.
  const ajv = new Ajv2020();
  JSON.stringify(paths, (key, value) => {
    if (key === "schema") expect(ajv.validateSchema(value), ajv.errorsText()).toBe(true);
    return value;
  });
});
