import fs from "node:fs";
import { cloneChange } from "../history/clone-change.ts";
import { mediansInTurn, millisecondsOf } from "../measure.ts";
import type { Row } from "../report.ts";
import type { Scratch } from "../scratch.ts";
import { Warden } from "../warden.ts";

const OPEN = 10;
const ROUNDS = 21;

/** `warden changes` with ten open changes, behind a short history of merged ones and a long one. */
export async function changes(scratch: Scratch): Promise<Row[]> {
  scratch.write(".gitconfig", "[user]\nname = Bench\nemail = bench@example.invalid\n");
  const [few, many] = [await withMerged(scratch, 100), await withMerged(scratch, 10_000)];
  const times = await mediansInTurn(ROUNDS, {
    few: () => millisecondsOf(() => few.run("changes")),
    many: () => millisecondsOf(() => many.run("changes")),
  });
  const against = { name: "with 100", value: times.few };
  return [
    {
      work: "`warden changes` with 10,000 merged",
      unit: "ms",
      warden: times.many,
      against,
      target: { atMost: 1.3 },
    },
  ];
}

/** The merged changes are clones of a real one, each with its run and its branch. */
async function withMerged(scratch: Scratch, count: number): Promise<Warden> {
  const warden = await Warden.start(scratch);
  const repo = fs.mkdtempSync(`${scratch.dir}/repo-`);
  const sh = (script: string): Promise<string> => scratch.run(["sh", "-ec", `cd "$0"; ${script}`, repo]);
  await sh("git init -qb main; git commit -q --allow-empty -m Start");
  const run = async (file: string): Promise<string> =>
    (await warden.run("run", "--wait", "--repo", repo, "--", "touch", file)).trim();
  const id = await run("merged");
  await warden.run("merge", id);
  for (let nth = 0; nth < OPEN; nth++) await run(`open-${nth}`);
  const ids = await cloneChange(warden, id, count - 1);
  const refs = scratch.write("refs", ids.map((clone) => `create refs/heads/warden/${clone} main\n`).join(""));
  await sh(`git update-ref --stdin < '${refs}'`);
  await warden.run("daemon", "start");
  return warden;
}
