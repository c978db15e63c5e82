import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { secretsInEnvironment, secretsInFolder } from "../src/index.ts";

const KEY = "dummy-4f9c2e71b8a0";
const valuesOf = (name: string, value: string): string[] =>
  secretsInEnvironment({ [name]: value }).map((secret) => secret.value);

test.each([
  ["PAYMENTS_TOKEN", KEY],
  ["STRIPE_KEY", KEY],
  ["PGPASSWORD", KEY],
  ["MYSQL_PWD", KEY],
  ["SECRET_KEY_BASE", KEY],
  ["npm_config__authToken", KEY],
  ["VAULT_SECRET_ID", KEY],
  ["DATABASE_URL", `postgres://app:${KEY}@db/app`],
  ["REMOTE", `https://${KEY}@example.com/o/r.git`],
  ["FEED", `https://example.com/feed?page=1&api_key=${KEY}`],
  ["CONNECTION", `Server=db;Password=${KEY};Pooling=true`],
  ["GIT_CONFIG_VALUE_0", `Authorization: Bearer ${KEY}`],
  ["ANTHROPIC_CUSTOM_HEADERS", `x-team: payments-team\nx-api-key: ${KEY}`],
  ["SETTINGS", JSON.stringify({ region: "eu-central-1", db: { password: KEY } })],
])("%s holds a secret", (name, value) => {
  expect(valuesOf(name, value)).toEqual([KEY]);
});

test.each([
  ["GIT_CONFIG_KEY_0", "user.name"],
  ["SSH_AUTH_SOCK", "/tmp/ssh-abc/agent.123"],
  ["GOOGLE_APPLICATION_CREDENTIALS", "/home/me/service-account"],
  ["SSH_KEY", "~/.ssh/id_ed25519"],
  ["TLS_KEY", "certs/server.pem"],
  ["API_KEY_FILE", "somewhere-else"],
  ["GNOME_KEYRING_CONTROL", "keyring-control"],
  ["TOKENIZERS_PARALLELISM", "automatic"],
  ["CLAUDE_CODE_MAX_OUTPUT_TOKENS", "10000000"],
  ["OAUTH_TOKEN_URL", "https://example.com/oauth/token"],
  ["STRIPE_PUBLISHABLE_KEY", KEY],
  ["USE_TOKEN", "true"],
  ["PASSWORD_LOGIN", "disabled"],
  ["DATABASE_URL", "postgres://postgres:postgres@localhost/app"],
  ["REMOTE", "ssh://deployment@example.com/o/r.git"],
  ["PWD", "somewhere-else"],
])("%s=%s is no secret", (name, value) => {
  expect(valuesOf(name, value)).toEqual([]);
});

test("a key that begins with a slash is no path, and a password in a URL counts decoded too", () => {
  expect(valuesOf("AWS_SECRET_ACCESS_KEY", "/K7mDeng/bPxRfi+CY")).toEqual(["/K7mDeng/bPxRfi+CY"]);
  expect(valuesOf("DB", "pg://u:hush%2Fpass@db/x")).toEqual(["hush%2Fpass", "hush/pass"]);
});

test("the secrets of files are found and named, and their other values are left", async () => {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), "secrets-"));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  const files = {
    ".env": `\ufeffexport DB_PASSWORD="hush one#" # note\r\nNODE_ENV=integration\r\nEMPTY_KEY=\r\nAPI_KEY=hush-two # note\r\n# OLD_TOKEN='hush-three'\r\n`,
    ".npmrc": "//registry.example.com/:_authToken=hush-four\n",
    "config/app.yml": "db:\n  password: hush-five\n  sort_key: created_at\n",
    "config/auth.json": JSON.stringify({ a: { type: "api_key", key: KEY }, b: { key: "user.name" } }),
    "config/master.key": "0123456789abcdef0123\n",
    "config/id_ed25519":
      "-----BEGIN OPENSSH PRIVATE KEY-----\nhushSixSix\n-----END OPENSSH PRIVATE KEY-----\n",
    "config/login.py": "token = read_the_token()\n",
    "node_modules/some/fixture.json": JSON.stringify({ password: "not-the-users" }),
  };
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), content);
  }
  const found = await secretsInFolder(root, [".env", ".npmrc", "config", "node_modules", "missing"]);
  expect(Object.fromEntries(found.map(({ name, value }) => [name, value]))).toEqual({
    "DB_PASSWORD in .env": "hush one#",
    "API_KEY in .env": "hush-two",
    "OLD_TOKEN in .env": "hush-three",
    "_authToken in .npmrc": "hush-four",
    "password in config/app.yml": "hush-five",
    "key in config/auth.json": KEY,
    "the content of config/master.key": "0123456789abcdef0123",
    "a credential in config/id_ed25519": "hushSixSix",
  });
});

test("long files that are named are searched up to a total, shortest first, but not a table of keys", async () => {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), "secrets-"));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  const rows = Array.from({ length: 10_000 }, (_, number) => ({ key: `row-4f9c2e71b8a0-${number}` }));
  const files = {
    "longer.env": `${"\n".repeat(3_000_000)}API_KEY=past-the-total\n`,
    "rows.json": JSON.stringify(rows),
    ".env": `BUNDLE="${"a".repeat(1_000_000)}"\nAPI_KEY=${KEY}\n`,
  };
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(path.join(root, name), content);
  expect(await secretsInFolder(root, Object.keys(files))).toEqual([{ name: "API_KEY in .env", value: KEY }]);
});
