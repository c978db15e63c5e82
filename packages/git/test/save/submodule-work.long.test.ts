import path from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { createWorkspace, removeWorkspace, withWorkspaceDiff } from "../../src/index.ts";
import { KINDS, makeWorkspace } from "../fixture.ts";

const SUBMODULE = "git -c protocol.file.allow=always submodule -q";
const ADD = `git init -q ../lib; (cd ../lib; commit l.txt lib); ${SUBMODULE} add ../lib lib; git commit -qm lib`;

describe.each(KINDS)("in a %s workspace", (_, kind) => {
  test("work in a submodule is saved once in the user's, whose checkout stays", async () => {
    const { repo, run, sh, inside, keptIn, save } = await makeWorkspace(ADD, kind);
    inside(
      "cd lib; echo aside > l.txt; git stash -q; commit m.txt made; echo edit > l.txt; echo secret > .env",
    );
    const saved = await save({ copied: ["lib/.env"] });
    expect(await save({ copied: ["lib/.env"] })).toEqual(saved);
    await removeWorkspace(run);

    const lib = path.join(repo, "lib");
    expect(sh(repo, "git rev-parse warden/run:lib")).toBe(sh(lib, "git rev-parse warden/run"));
    expect(sh(lib, "git show warden/run:l.txt warden/run:m.txt; git log --all -- .env")).toBe("edit\nmade");
    expect([keptIn(lib), saved.warnings]).toEqual([
      ["stash/0"],
      [expect.stringContaining(`kept aside in ${lib}`)],
    ]);
    expect(
      sh(
        repo,
        "git status --porcelain; cat lib/l.txt; git -C lib stash list; git -C lib for-each-ref refs/warden/open",
      ),
    ).toBe("lib");
  });

  test("where the user has not checked it out, the work is saved in a mirror, and a follow-up starts from it", async () => {
    const { run, root, sh, inside, save } = await makeWorkspace(`${ADD}; git submodule -q deinit lib`, kind);
    inside("echo edit > lib/l.txt");
    const { warnings } = await save();
    const mirror = path.join(root, "mirrors/lib.git");
    expect(warnings).toEqual([`its work in the submodule lib is on the branch warden/run of ${mirror}`]);
    await removeWorkspace(run);
    expect(sh(mirror, "git show warden/run:l.txt")).toBe("edit");
    await createWorkspace(run);
    expect(inside("cat lib/l.txt; git status --porcelain")).toBe("edit");
  });

  test("an untouched submodule is no work", async () => {
    const { base, repo, sh, inside, save } = await makeWorkspace(ADD, kind);
    expect(inside(`${SUBMODULE} update --init; git submodule status`)).toMatch(/^\w+ lib/);
    expect(await save()).toMatchObject({ head: base, kept: [], warnings: [] });
    expect(sh(repo, "git -C lib branch --list 'warden/*'")).toBe("");
  });

  test("a submodule with a tag can be moved", async () => {
    const { repo, sh, inside, save } = await makeWorkspace(`${ADD}; git -C lib tag v1`, kind);
    inside("git mv lib moved");
    expect(await save()).toMatchObject({ commits: 1, kept: [] });
    expect(sh(repo, "git ls-tree warden/run moved")).toMatch(/^160000/);
  });

  test("the commits of a submodule that the run removed are kept aside", async () => {
    const { repo, sh, inside, save } = await makeWorkspace(ADD, kind);
    inside("(cd lib; commit l.txt made); git rm -qf lib");
    const { kept } = await save();
    expect(sh(repo, `git ls-tree --name-only warden/run; git show ${kept[0]}:l.txt`)).toBe(
      ".gitmodules\na.txt\nmade",
    );
  });

  test("files in a submodule that is not checked out are handed on with the ignored ones", async () => {
    const { base, warnings, inside, save } = await makeWorkspace(
      `${ADD}; git submodule -q deinit lib; rm -rf ../lib`,
      kind,
    );
    expect(warnings).toEqual([expect.stringContaining("the submodule lib is left empty")]);
    inside("echo new > lib/new.txt");
    const paths = [];
    expect(await save({ keepFiles: async (files) => paths.push(...files.paths) })).toMatchObject({
      head: base,
    });
    expect(paths).toEqual(["lib"]);
  });

  test("work in a submodule that the run added is refused, and the rest is saved", async () => {
    const { repo, sh, inside, save } = await makeWorkspace(
      "git init -q ../lib; (cd ../lib; commit l.txt lib)",
      kind,
    );
    inside(`${SUBMODULE} add "$HOME/lib" lib; echo b > b.txt; echo edit > lib/l.txt`);
    await expect(save()).rejects.toThrow("the submodule lib has changes that cannot be saved");
    expect(sh(repo, "git show warden/run:b.txt")).toBe("b");
  });

  test("a submodule that the run only added is saved as one", async () => {
    const { repo, sh, inside, save } = await makeWorkspace(
      "git init -q ../lib; (cd ../lib; commit l.txt lib)",
      kind,
    );
    inside(`${SUBMODULE} add "$HOME/lib" lib`);
    expect(await save()).toMatchObject({ commits: 1, kept: [] });
    expect(sh(repo, "git ls-tree warden/run lib")).toMatch(/^160000/);
  });

  test("the diff has a submodule's commits and edits, but no copied file, and changes nothing", async () => {
    const { run, inside } = await makeWorkspace(ADD, kind);
    inside("echo b > b.txt; cd lib; commit m.txt made; echo edit > l.txt; echo secret > .env");
    const state = () => inside("cd lib; git status --porcelain; git count-objects");
    const before = state();
    await withWorkspaceDiff(run, { copied: ["lib/.env"], known: [run.base] }, async (diff) => {
      expect((await diff.files()).map((file) => file.path)).toEqual(["b.txt", "lib/l.txt", "lib/m.txt"]);
      expect(await text(await diff.text("patch"))).toMatch(/^-lib\n\+edit$.*^\+made$/ms);
    });
    expect(state()).toBe(before);
  });
});

test("a sandbox cannot have the host fetch a repository of its choosing for a follow-up", async () => {
  const { run, inside, save } = await makeWorkspace(
    "git init -q ../private; (cd ../private; commit p.txt private)",
    { isSandboxed: true },
  );
  inside(`${SUBMODULE} add "$HOME/private" lib`);
  await save();
  await removeWorkspace(run);
  expect((await createWorkspace(run)).warnings).toEqual([expect.stringContaining("lib is left empty")]);
  expect(inside("ls lib")).toBe("");
});
