import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { createWorkspace } from "../../src/index.ts";
import { KINDS, makeWorkspace } from "../fixture.ts";

describe.each(KINDS)("in a %s workspace", (_, kind) => {
  test("a shallow clone with no commit of the run's is only files", async () => {
    const older = "export GIT_COMMITTER_DATE='2020-01-01T00:00:00Z'";
    const { inside, save, filesAt } = await makeWorkspace(
      `git init -q ../dep; (cd ../dep; ${older}; commit d.txt 1; commit d.txt 2; git tag v2)`,
      kind,
    );
    inside('git clone -q --depth 1 --branch v2 "file://$HOME/dep" dep');
    expect(await save()).toMatchObject({ kept: [] });
    expect(filesAt("warden/run")["dep/d.txt"]).toBe("2");
  });

  test("a path that was copied for an earlier run stays on the branch once the target tracks it", async () => {
    const { run, repo, sh, inside, save, filesAt } = await makeWorkspace("", kind);
    const commit = sh(repo, "commit CLAUDE.md theirs; git rev-parse HEAD");
    const target = { branch: "main", commit, fetched: null };
    const { copied } = await createWorkspace(run, { target, copiedBefore: ["CLAUDE.md", ".env"] });
    inside("git merge -q main; echo secret > .env; git add -f .env");
    expect((await save({ copied })).warnings).toEqual([
      ".env is left off the branch: it is a copy from your checkout",
    ]);
    expect(filesAt("warden/run")).toEqual({ "a.txt": "base", "CLAUDE.md": "theirs" });
  });
});

test("hooks in a folder outside the checkout run there, and a run cannot replace them", async () => {
  const { root, inside } = await makeWorkspace(`mkdir "$HOME/it's hooks"; cd "$HOME/it's hooks"
    echo neighbour > text; printf '#!/bin/sh\\ncat "$(dirname "$0")/text" > ran\\n' > pre-commit; chmod +x pre-commit
    cd - >/dev/null; git config core.hooksPath "$HOME/it's hooks"`);
  const hook = path.join(root, "it's hooks/pre-commit");
  const before = fs.readFileSync(hook, "utf8");
  expect(inside("commit b.txt b; cat ran")).toBe("neighbour");
  inside('echo "exit 1" > "$(git rev-parse --git-path hooks)/pre-commit"');
  expect(fs.readFileSync(hook, "utf8")).toBe(before);
});
