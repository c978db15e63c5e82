import fs from "node:fs";
import { mediansInTurn, millisecondsOf } from "../measure.ts";
import type { Row } from "../report.ts";
import type { Scratch } from "../scratch.ts";
import { Warden } from "../warden.ts";

const CHANGES = 50;
const ROUNDS = 1;
/** A quick suite of tests, and no check to speak of. */
const CHECKS = [
  { name: "a check of 1 s", command: "sleep 1", target: { atMost: 1.5 } },
  { name: "`true` as the check", command: "true", target: undefined },
];

/** Landing ready changes, against a shell loop that merges and checks the same branches in the checkout. */
export async function landing(scratch: Scratch): Promise<Row[]> {
  scratch.write(".gitconfig", "[user]\nname = Bench\nemail = bench@example.invalid\n");
  const warden = await Warden.start(scratch);
  const rows: Row[] = [];
  for (const { name, command, target } of CHECKS) {
    const timed = (land: (repo: string, tag: string) => Promise<unknown>) => async (): Promise<number> => {
      const repo = fs.mkdtempSync(`${scratch.dir}/repo-`);
      const tag = repo.slice(-6);
      await scratch.run([
        "sh",
        "-ec",
        'cd "$0"; git init -qb main; git commit -q --allow-empty -m Start',
        repo,
      ]);
      const specs = Array.from({ length: CHANGES }, (_, nth) => ({
        repo,
        tag,
        command: ["touch", `${nth}`],
      }));
      const batch = scratch.write("batch.jsonl", specs.map((spec) => `${JSON.stringify(spec)}\n`).join(""));
      await warden.run("run", "--batch", batch, "--wait");
      return millisecondsOf(() => land(repo, tag));
    };
    const loop = `cd "$0"; for b in $(git branch --format='%(refname)' --list 'warden/*'); do git merge -q --no-edit $b; sh -c '${command}'; done`;
    const times = await mediansInTurn(ROUNDS, {
      warden: timed((_, tag) => warden.run("land", "--tag", tag, "--check", command, "--wait")),
      loop: timed((repo) => scratch.run(["sh", "-ec", loop, repo])),
    });
    const against = { name: "a shell loop", value: times.loop };
    rows.push({
      work: `landing ${CHANGES} changes, with ${name}`,
      unit: "ms",
      warden: times.warden,
      against,
      target,
    });
  }
  return rows;
}
