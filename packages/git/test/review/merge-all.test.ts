import { execFileSync } from "node:child_process";
import path from "node:path";
import { scratchDir, writeScript } from "@warden/test-kit";
import { expect, test } from "vitest";
import { mergeAll } from "../../src/index.ts";
import { makeRepo } from "../fixture.ts";

test.for([false, true])(
  "a conflict is committed with its markers (with no `merge-tree --stdin`: %s)",
  async (isOld) => {
    const { repo, env, sh } = makeRepo();
    const bin = scratchDir();
    const real = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
    const refusal = `case "$*" in *merge-tree*) echo 'usage: git merge-tree <base-tree>' >&2; exit 129;; esac`;
    if (isOld) writeScript(path.join(bin, "git"), `${refusal}\nexec ${real} "$@"`);
    const git = { dir: repo, env: { ...env, PATH: `${bin}:${env.PATH}` } };
    const base = sh(repo, "git rev-parse HEAD");
    const others = ["echo red > a.txt", "echo blue > a.txt", "touch apart"].map((script) => ({
      commit: sh(
        repo,
        `git checkout -q ${base}; ${script}; git add -A; git commit -qm Work; git rev-parse HEAD`,
      ),
      message: "Merge it",
    }));

    expect(await mergeAll(git, base, others.slice(0, 1))).toEqual({
      commit: others[0].commit,
      conflicts: [],
    });
    const { commit, conflicts } = await mergeAll(git, base, others);
    expect(conflicts).toEqual(["a.txt"]);
    expect(sh(repo, `git show ${commit}:apart ${commit}:a.txt`)).toMatch(/^<{7} .*\nred\n={7}\nblue\n>{7} /);
  },
);
