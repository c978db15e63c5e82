import { Validator } from "@seriousme/openapi-schema-validator";
import { ENDPOINTS } from "@warden/protocol";
import { startFleet } from "@warden/test-kit";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";

test("the OpenAPI document is true of real requests and replies", async () => {
  const fleet = await startFleet();
  const { paths } = new Validator().resolveRefs({ specification: await fleet.get("/api/v1/openapi.json") });
  const ajv = new Ajv2020({ validateFormats: false, allowUnionTypes: true, code: { optimize: false } });
  function conforms(value, { content }, what) {
    const holds = ajv.validate(content["application/json"].schema, value);
    expect(holds, `${what}: ${ajv.errorsText()}`).toBe(true);
  }
  async function call(name, body, query = "") {
    const { method, path } = ENDPOINTS[name];
    const { requestBody, responses } = paths[path][method];
    if (body) conforms(body, requestBody, `the request of ${name}`);
    const reply = await fleet.api(path.replace("{id}", "café") + query, {
      method: method.toUpperCase(),
      body,
    });
    expect(Object.keys(responses), name).toContain(name === "terminal" ? "default" : String(reply.status));
    const response = responses[reply.status] ?? responses.default;
    expect(Object.keys(response.content), name).toContain(reply.headers.get("content-type").split(";")[0]);
    if (response.content["application/json"]) conforms(await reply.json(), response, `the reply of ${name}`);
    else await reply.body.cancel();
  }

  const run = { command: ["touch", "new"], project: "café", name: "café" };
  await call("addProject", { name: "café", repo: fleet.repo() });
  await call("addSchedule", { name: "café", cron: "0 0 1 1 *", run });
  await call("addToken", { name: "café" });
  await call("dispatch", { ...run, timeout: "1h", tags: ["old"] });
  await fleet.closed("café");
  await call("addVerdict", {
    verdict: "pass",
    reasons: [{ text: "x", events: [1] }],
    model: "m",
    cost_usd: null,
  });
  const queries = { diff: "?json=true", compareChanges: "?tag=old", findRemote: `?repo=${fleet.dir}` };
  for (const [name, { method }] of Object.entries(ENDPOINTS)) {
    if (method === "get" && name !== "readiness") await call(name, undefined, queries[name]);
  }
  for (const name of ["merge", "planPrune", "archive", "addLoginLink", "pauseQueue", "removeToken"])
    await call(name);
  await call("retry", { tag: "new" });
  expect((await fleet.show("café")).tags).toEqual(["new"]);
});
