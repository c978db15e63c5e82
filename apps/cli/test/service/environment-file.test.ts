import fs from "node:fs";
import path from "node:path";
import { LAUNCHER, read, scratchDir } from "@warden/test-kit";
import { expect, test } from "vitest";
import { completeEnvironmentFile } from "../../src/service/environment-file.ts";

const INSTALL = { isInstall: true, hasPostgres: false };
const ROOT = path.resolve(LAUNCHER, "../../../..");
/** Keys, homes, addresses and certificate authorities, as the source spells them. */
const NAMED =
  /(?<="|env\.)[A-Z][A-Z_]*_(API_KEY|TOKEN|HOME|CONFIG_DIR|AGENT_DIR|BASE_URL|PROXY|CA_BUNDLE|CAINFO|CERT_FILE)\b/g;
/** These belong to one run, or to the agent in whose shell the command is typed. */
const NOT_THE_USERS = ["WARDEN_TOKEN", "CLAUDE_CODE_MESSAGING_TOKEN"];

const setTo = (value: string, names: string[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, value]));

test("the service takes each key, home and certificate authority that warden's source names", () => {
  const folders = ["harnesses", "forges", "http", "runtimes"].map((name) => `packages/${name}/src`);
  const named = [...folders, "apps/daemon/src"].flatMap((folder) =>
    fs
      .readdirSync(path.join(ROOT, folder), { recursive: true, encoding: "utf8" })
      .filter((file) => file.endsWith(".ts"))
      .flatMap((file) => read(path.join(ROOT, folder, file)).match(NAMED) ?? []),
  );
  expect(named).toEqual(expect.arrayContaining(["CODEX_HOME", "GROQ_API_KEY", "GITEA_TOKEN"]));
  const env = setTo("/set", [...named, "KUBECONFIG", "DOCKER_HOST", "SSH_AUTH_SOCK", "https_proxy"]);
  const { variables } = completeEnvironmentFile(path.join(scratchDir(), "none"), env, INSTALL);
  expect(
    Object.keys(env)
      .filter((name) => !variables[name])
      .sort(),
  ).toEqual(NOT_THE_USERS.toSorted());
});

test("what is not for warden stays behind, and the file's own lines win", () => {
  const file = path.join(scratchDir(), "service.env");
  const env = setTo("x", [
    "STRIPE_API_KEY",
    "AWS_SECRET_ACCESS_KEY",
    "AWS_PROFILE",
    "PGPASSWORD",
    "SSH_AUTH_SOCK",
  ]);
  expect(completeEnvironmentFile(file, env, INSTALL)).toMatchObject({
    copied: ["AWS_PROFILE", "SSH_AUTH_SOCK"],
    leftOut: ["AWS_SECRET_ACCESS_KEY"],
  });
  const onBedrock = { ...env, CLAUDE_CODE_USE_BEDROCK: "1" };
  expect(completeEnvironmentFile(file, onBedrock, { isInstall: false, hasPostgres: true })).toMatchObject({
    copied: ["AWS_PROFILE", "AWS_SECRET_ACCESS_KEY", "CLAUDE_CODE_USE_BEDROCK", "PGPASSWORD"],
    leftOut: [],
  });

  fs.writeFileSync(file, "\uFEFFDOCKER_HOST=unix:///old\r\nSSH_AUTH_SOCK=/of/a/past/login\r\n# GH_TOKEN=");
  const shell = {
    DOCKER_HOST: "unix:///new",
    SSH_AUTH_SOCK: "/new",
    GH_TOKEN: "x",
    KUBECONFIG: "here:/there",
  };
  expect(completeEnvironmentFile(file, shell, INSTALL)).toMatchObject({
    text: `DOCKER_HOST=unix:///old\n# GH_TOKEN=\nKUBECONFIG="${path.resolve("here")}:/there"\nSSH_AUTH_SOCK="/new"\n`,
    differing: ["DOCKER_HOST"],
  });
});
