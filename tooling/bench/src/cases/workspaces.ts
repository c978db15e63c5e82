import fs from "node:fs";
import path from "node:path";
import { mediansInTurn, millisecondsOf } from "../measure.ts";
import type { Row } from "../report.ts";
import type { Scratch } from "../scratch.ts";
import { Warden } from "../warden.ts";

const TRACKED_FILES = 20_000;
const COPIED_FILES = 10_000;
const FILES_IN_A_FOLDER = 50;
const ROUNDS = 9;
const EDIT = "echo changed >> src/0/0.ts";
const BY_HAND = "`git worktree add`, commit and remove";

/** Whole runs, from spawn to exit, against the same work done by hand. */
export async function workspaces(scratch: Scratch): Promise<Row[]> {
  const warden = await Warden.start(scratch);
  const sh = (script: string): Promise<string> => scratch.run(["sh", "-ec", script]);
  const timed = (work: () => Promise<unknown>) => async (): Promise<number> => {
    // Or each would pay for writing out the files of the one before.
    await scratch.run(["sync"]);
    return millisecondsOf(work);
  };
  const run = (...options: string[]) =>
    timed(() => warden.run("run", "--wait", ...options, "--", "sh", "-c", EDIT));

  scratch.write(".gitconfig", "[user]\nname = Bench\nemail = bench@example.invalid\n");
  writeFiles(path.join(scratch.dir, "large/src"), TRACKED_FILES);
  await sh("cd large; git init -qb main; git add -A; git -c gc.auto=0 commit -qm Start; git gc -q");
  const byHand = `cd large; git worktree add -q -b by-hand-$$ ../tree; (cd ../tree; ${EDIT}; git commit -qam Change); git worktree remove ../tree`;
  const whole = await mediansInTurn(ROUNDS, {
    byHand: timed(() => sh(byHand)),
    local: run("--repo", "large"),
    bwrap: run("--repo", "large", "--runtime", "bwrap"),
  });

  writeFiles(path.join(scratch.dir, "small/src"), 1);
  writeFiles(path.join(scratch.dir, "small/data"), COPIED_FILES);
  await sh(
    "cd small; git init -qb main; echo data > .gitignore; git add -A; git commit -qm Start; git clone -q . ../plain",
  );
  await warden.run("project", "add", "copying", "small", "--copy", "data");
  const copy = await mediansInTurn(ROUNDS, {
    byHand: timed(() => sh("cp -a small/data copy; rm -rf copy")),
    without: run("--repo", "plain"),
    with: run("--project", "copying"),
  });

  const common = { unit: "ms", target: { atMost: 1.5 } } as const;
  const against = { name: BY_HAND, value: whole.byHand };
  return [
    { ...common, work: "a run that changes 1 of 20,000 files", warden: whole.local, against },
    { ...common, work: "the same under bwrap", warden: whole.bwrap, against },
    {
      ...common,
      work: "what `--copy` of 10,000 files adds to a run",
      warden: copy.with - copy.without,
      against: { name: "`cp -a` and `rm`", value: copy.byHand },
    },
  ];
}

/** Each is about a kilobyte of text that no other has. */
function writeFiles(root: string, count: number): void {
  for (let index = 0; index < count; index++) {
    const folder = path.join(root, String(Math.floor(index / FILES_IN_A_FOLDER)));
    fs.mkdirSync(folder, { recursive: true });
    const text = Array.from(
      { length: 30 },
      (_, line) => `export const value${line} = ${index * 31 + line};\n`,
    );
    fs.writeFileSync(path.join(folder, `${index % FILES_IN_A_FOLDER}.ts`), text.join(""));
  }
}
