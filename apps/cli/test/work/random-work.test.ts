import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fingerprint, lines } from "@warden/test-kit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { RUNTIMES, withRepo, write } from "./support.ts";

const TRIALS = Number(process.env.WARDEN_WORK_TRIALS ?? 16);
const SEED = Number(process.env.WARDEN_FUZZ_SEED ?? 1);
const AT_ONCE = 3;

// In each, $f is a file, $n a digit, and `fresh` prints a text that no other step writes. Many fail, as an agent's commands do.
const OPERATIONS = {
  write: [6, 'mkdir -p d; rm -rf "$f"; fresh > "$f"'],
  append: [2, 'test ! -L "$f" && fresh >> "$f"'],
  remove: [1, 'rm -rf "$f"'],
  stage: [1, 'git add -f "$f"'],
  commit: [6, 'rm -rf "$f"; mkdir -p d; fresh > "$f"; git add -A; git commit -qm Work'],
  amend: [1, "git commit -qa --amend --no-edit"],
  stash: [2, "git stash -q"],
  stashAll: [1, "git stash -qu"],
  pop: [2, "git stash pop -q"],
  drop: [1, "git stash drop -q"],
  branch: [3, "git switch -qc b$n"],
  switch: [2, "git switch -q b$n || git switch -q -"],
  back: [2, 'git switch -q "$own"'],
  detach: [1, "git switch -q --detach HEAD~$((n % 2))"],
  deleteBranch: [1, "git branch -qD b$n"],
  tag: [1, "git tag -f t$n"],
  reset: [2, "git reset -q --hard HEAD~1"],
  softReset: [1, "git reset -q HEAD~1"],
  rebase: [2, "git rebase -q --autostash b$n || git rebase -q main"],
  merge: [2, 'git merge -q --autostash -m Merge b$n || git merge -q -m Merge "$own"'],
  abort: [1, "git rebase --abort || git merge --abort"],
  worktree: [2, 'cd "$top"; git worktree add -q --detach wt$n; cd wt$n'],
  removeWorktree: [1, 'cd "$top"; git worktree remove --force wt$n'],
  nest: [2, 'cd "$top"; git init -q nested$n; cd nested$n'],
  leave: [4, 'cd "$top"'],
  ignore: [2, 'echo "$f" >> .gitignore'],
  ignoreFolder: [1, 'printf "%s\\n" d/ nested$n/ wt$n/ >> "$top/.gitignore"'],
  chmod: [1, 'test ! -L "$f" && chmod +x "$f"'],
  symlink: [1, 'rm -rf "$f"; ln -s "target-$(fresh)" "$f"'],
  pack: [1, "git gc -q"],
  configure: [
    1,
    'git config core.abbrev 1$n; h=$(git rev-parse --git-path hooks); mkdir -p "$h"; echo : > "$h/post-commit"',
  ],
};

const operation = fc.record({
  name: fc.oneof(
    ...Object.entries(OPERATIONS).map(([name, [weight]]) => ({ weight, arbitrary: fc.constant(name) })),
  ),
  file: fc.constantFrom("a.txt", "b c.txt", "d/e.txt", "d/ü"),
  digit: fc.noBias(fc.nat(2)),
});

// The run itself says what it has committed and what it leaves, with none of warden's code.
const PRELUDE = `set +e; top=$PWD; own=$(git branch --show-current); given=$(git rev-parse --all)
export GIT_AUTHOR_NAME=A GIT_AUTHOR_EMAIL=a@example.invalid GIT_COMMITTER_NAME=A GIT_COMMITTER_EMAIL=a@example.invalid
fresh() { echo "$WARDEN_RUN_ID $step"; }
note() { git rev-list --ignore-missing --all --reflog --objects --no-object-names --filter=object:type=blob --filter-provided-objects --not $given | sed 's/^/HAD /'; }`;

const REPORT = `cd "$top"
find . -name .git -prune -o -type f -exec git hash-object --no-filters {} + | sed 's/^/HAD /'
find . -name .git -prune -o -type l -print | while read -r l; do echo "LINK $(printf %s "$(readlink "$l")" | git hash-object --stdin) $l"; done
git ls-files --stage | awk '$1 != 160000 && $3 == 0 { print "HAD", $2 } $3 != 0 { print "UNMERGED" }'
copy=$(mktemp -d); mkdir "$copy/files" "$copy/objects"; cp .git/index "$copy/index"
tar --exclude=.git --exclude='./wt[0-9]' -cf - . | tar -C "$copy/files" -xmf -
export GIT_DIR="$top/.git" GIT_INDEX_FILE="$copy/index" GIT_OBJECT_DIRECTORY="$copy/objects" GIT_ALTERNATE_OBJECT_DIRECTORIES="$top/.git/objects"
cd "$copy/files"; git ls-files --stage | awk -F '\\t' '/^160000/ { print $2 }' | while read -r link; do
  # git takes an empty folder for a submodule that is not checked out, and keeps its link.
  if [ -n "$(find "$top/$link" -maxdepth 0 -type d -empty)" ]; then mkdir -p "$link"; else echo "$link"; fi
done 2>/dev/null | git update-index --force-remove --stdin
git add -A && echo "TREE $(git write-tree)"; cd /; rm -rf "$copy"`;

function scriptOf(operations) {
  const steps = operations.map(
    ({ name, file, digit }, step) =>
      `step=${step} f='${file}' n=${digit}; { ${OPERATIONS[name][1]}; } >/dev/null 2>&1; note 2>/dev/null`,
  );
  return [PRELUDE, ...steps, REPORT].join("\n");
}

const blobOf = (bytes) => createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");

test("whatever a run does with git and its files, nothing is lost or invented, and the user's repository is as it was", {
  timeout: 60_000 + TRIALS * 5000,
}, async () => {
  const { fleet, repo, ran, keptOf } = await withRepo({ "b c.txt": "original\n" });
  write(repo, { "a.txt": "the user's\n", ".git/hooks/post-commit": "#!/bin/sh\n" }, 0o755);
  fleet.git(repo, "stash");
  const usersOwn = () => [
    lines(fleet.git(repo, "for-each-ref")).filter((line) => !line.includes("/warden/")),
    ...["stash list", "status --porcelain", "worktree list", "config --local --list"].map((command) =>
      fleet.git(repo, ...command.split(" ")),
    ),
    fingerprint(path.join(repo, ".git/hooks")),
  ];
  const before = usersOwn();

  async function trial(operations, runtime) {
    const script = scriptOf(operations);
    const run = await ran(script, { runtime });
    const said = lines(await fleet.logs(run.id)).map((line) => line.split(" "));
    const valuesOf = (word) => said.filter(([first]) => first === word).map(([, value]) => value);
    const context = `under ${runtime}, ${run.detail}:\n${script}`;

    expect([run.git.error, run.git.workspace], context).toEqual([null, null]);
    expect([fleet.git(repo, "rev-parse", `${run.git.branch}^{tree}`)], context).toEqual(valuesOf("TREE"));
    expect(
      valuesOf("UNMERGED").length > 0 ? ["unresolved_conflict"] : [null, "unresolved_conflict"],
      context,
    ).toContain(run.reason);

    const kept = keptOf(run);
    for (const ref of kept) expect(run.warnings.join("\n"), context).toContain(ref);
    const { files, dropped } = await fleet.get(`/api/v1/runs/${run.id}/files`);
    const saved = new Set([
      ...lines(
        fleet.git(repo, "rev-list", "--objects", "--no-object-names", "main", run.git.branch, ...kept),
      ),
      ...files.map((file) => blobOf(fs.readFileSync(fleet.inData("runs", run.id, "files", file.path)))),
      ...dropped.map(({ why }) => blobOf(Buffer.from(why.replace("a link to ", "")))),
    ]);
    expect(
      [...new Set([...valuesOf("HAD"), ...valuesOf("LINK")])].filter((blob) => !saved.has(blob)),
      context,
    ).toEqual([]);
    expect(usersOwn(), context).toEqual(before);
    for (const ref of [`refs/heads/${run.git.branch}`, ...kept]) fleet.git(repo, "update-ref", "-d", ref);
    return kept.length;
  }

  const sample = fc.sample(fc.array(operation, { minLength: 4, maxLength: 24, size: "max" }), {
    seed: SEED,
    numRuns: TRIALS,
    unbiased: true,
  });
  const pending = sample.entries();
  let keptCount = 0;
  const worker = async () => {
    for (const [index, operations] of pending) {
      const count = await trial(operations, RUNTIMES[index % RUNTIMES.length]);
      keptCount += count;
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
  expect(keptCount).toBeGreaterThan(TRIALS / 2);
  fleet.git(repo, "fsck", "--no-dangling");
});
