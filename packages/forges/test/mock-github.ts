import { randomUUID } from "node:crypto";
import { remoteAt } from "@warden/git";
import { HttpResponse } from "msw";
import { setupServer } from "msw/node";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { connectForge } from "../src/index.ts";
import { differencesFromGitHub } from "./github-api.ts";

export const HOST = "github.example.invalid";
export const API = `https://${HOST}/api/v3`;
export const HINTS = { kind: "github", hosts: {}, project: "/a/checkout" };
export const DOCS = "https://docs.example.invalid";

export const refusal = (status, message, headers) =>
  HttpResponse.json({ message, documentation_url: DOCS, status: `${status}` }, { status, headers });

/** A token has one allowance in this process, so each test has its own. */
export let token: string;

/** An Enterprise Server for the tests of one file. After each, its REST exchanges are held to GitHub's description. */
export function mockGitHub() {
  const server = setupServer();
  beforeAll(() => server.listen({ onUnhandledRequest: "error" }));
  beforeEach(() => {
    token = `dummy-${randomUUID()}`;
  });

  const requests = new Map<string, Request>();
  const exchanges: { request: Request; response: Response }[] = [];
  server.events.on("request:start", ({ request, requestId }) => requests.set(requestId, request.clone()));
  server.events.on("response:mocked", ({ response, requestId }) => {
    if (response.type !== "error")
      exchanges.push({ request: requests.get(requestId), response: response.clone() });
  });
  afterEach(async () => {
    server.resetHandlers();
    const checks = exchanges
      .splice(0)
      .filter(({ request }) => request.url !== `https://${HOST}/api/graphql`)
      .map(({ request, response }) => differencesFromGitHub(request, response));
    expect((await Promise.all(checks)).flat()).toEqual([]);
  });
  afterAll(() => server.close());

  const connect = (as = token) =>
    connectForge(remoteAt(`git@${HOST}:octo/app.git`), HINTS, [{ GH_ENTERPRISE_TOKEN: as }]);
  return { server, exchanges, connect };
}
