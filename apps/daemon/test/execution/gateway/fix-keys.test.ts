import path from "node:path";
import { read, scratchDir, startTokenServer, writeFiles } from "@warden/test-kit";
import { expect, test } from "vitest";
import { fixKeys } from "../../../src/execution/gateway/fix-keys.ts";

const HOUR_MS = 3_600_000;

async function withLogin(leftMs) {
  const tokens = await startTokenServer();
  const home = scratchDir();
  const { access, refresh } = tokens.current;
  writeFiles(home, {
    ".claude/login.json": {
      claudeAiOauth: { accessToken: access, refreshToken: refresh, expiresAt: Date.now() + leftMs },
    },
  });
  const file = path.join(home, ".claude/login.json");
  return {
    tokens,
    file,
    login: { kind: "login", harness: "claude", file, env: { CLAUDE_CODE_CUSTOM_OAUTH_URL: tokens.url } },
  };
}

async function fix(...sources) {
  const keys = sources.map((source) => ({ placeholder: "placeholder", headers: ["authorization"], source }));
  const [route] = await fixKeys([{ id: "id", upstream: "https://provider.invalid", keys, isOwn: true }], {});
  return route.keys.map(({ source }) => source);
}

test.for([
  { hours: 7, renewals: 0 },
  { hours: 1, renewals: 1 },
])(
  "a pod gets only the access token of a login with $hours hours left, after $renewals renewals",
  async ({ hours, renewals }) => {
    const { tokens, file, login } = await withLogin(hours * HOUR_MS);
    const command = { kind: "command", command: "echo printed", cwd: "/", env: {}, keptMs: 0 };
    expect(await fix(login, command)).toEqual([
      { kind: "fixed", value: tokens.current.access },
      { kind: "fixed", value: "printed" },
    ]);
    expect(tokens.renewals).toBe(renewals);
    expect(read(file)).toContain(tokens.current.refresh);
  },
);

test("a login that cannot be renewed serves until it expires, and then stops only a run with no other key", async () => {
  const [lasting, lapsed] = [await withLogin(HOUR_MS), await withLogin(-1)];
  for (const { tokens } of [lasting, lapsed]) tokens.isRevoked = true;
  expect(await fix(lasting.login)).toEqual([{ kind: "fixed", value: lasting.tokens.current.access }]);
  const key = { kind: "fixed", value: "key" };
  expect(await fix(lapsed.login, key)).toEqual([key]);
  await expect(fix(lapsed.login)).rejects.toThrow(
    /^the login could not be renewed \(its provider answered 400\); log in to claude again on the host$/,
  );
});
