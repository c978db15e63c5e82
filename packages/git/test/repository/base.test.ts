import { expect, test } from "vitest";
import { resolveBase } from "../../src/index.ts";
import { makeRepo } from "../fixture.ts";

test("gives the commit of HEAD or of any revision", async () => {
  const { repo, base, env, sh } = makeRepo();
  const head = sh(repo, "git tag -am one v1; commit b.txt two; git rev-parse HEAD");
  expect(await resolveBase(repo, undefined, { env })).toBe(head);
  for (const ref of ["v1", "main~1", base.slice(0, 8), ":/base"]) {
    expect(await resolveBase(repo, ref, { env })).toBe(base);
  }
});

test.each([
  "nope",
  "--foo",
  "--all",
  "",
  "^HEAD",
  "HEAD:a.txt",
  "main..main",
  "a\0b",
  "@{u}",
  "f".repeat(40),
])("refuses the ref %j", async (ref) => {
  const { repo, env } = makeRepo();
  await expect(resolveBase(repo, ref, { env })).rejects.toMatchObject({
    code: "bad_input",
    message: `${JSON.stringify(ref)} names no commit in ${repo}`,
  });
});

test("says so when the repository has no commit", async () => {
  const { root, env, sh } = makeRepo();
  sh(root, "git init -q empty");
  await expect(resolveBase(`${root}/empty`, undefined, { env })).rejects.toMatchObject({
    code: "bad_input",
    message: `the repository ${root}/empty has no commit yet`,
  });
});
