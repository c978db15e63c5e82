import { expect, test } from "vitest";
import { createWorkspace, identityEnv } from "../../src/index.ts";
import { makeRepo } from "../fixture.ts";

const COMMIT = "commit -q --allow-empty -m x; git log -1 --format='%an <%ae>'";

test("a user with no identity commits as warden, unless the command names someone", async () => {
  const { run, repo, workspace, sh } = makeRepo();
  const config = sh(repo, "git config --list");
  await createWorkspace(run);
  const env = await identityEnv(workspace, run);
  expect(sh(workspace, `git ${COMMIT}`, env)).toBe("warden <warden@localhost>");
  expect(sh(workspace, `git -c user.name=Ann -c user.email=a@b ${COMMIT}`, env)).toBe("Ann <a@b>");
  expect(sh(repo, "git config --list")).toBe(config);
});

test("the user's own identity needs no variables", async () => {
  const { repo, env, sh } = makeRepo();
  sh(repo, "git config --global user.name Ann; git config user.email a@b");
  expect(await identityEnv(repo, { env })).toEqual({});
});

test("what the environment already gives is kept", async () => {
  const { repo, env, sh } = makeRepo();
  const own = {
    EMAIL: "a@b",
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: "user.name",
    GIT_CONFIG_VALUE_0: "Ann",
  };
  const extra = await identityEnv(repo, { env: { ...env, ...own } });
  expect(sh(repo, `git ${COMMIT}`, { ...own, ...extra })).toBe("Ann <a@b>");
});
