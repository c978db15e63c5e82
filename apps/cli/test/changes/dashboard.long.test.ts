import { inTerminal, read, withAgents } from "@warden/test-kit";
import { expect, test } from "vitest";
import { withChanges } from "./scene.ts";

test("a change goes from the inbox through a line comment, its follow-up and a passing check to landed", async () => {
  const step = (shell) => [{ text: "Working.", shell }, { text: "Done." }];
  const scripts = {
    draft: step(String.raw`printf 'one\ntwoo\n' > b.txt`),
    mend: step("sed -i s/twoo/two/ b.txt"),
  };
  const { fleet, model, repo } = await withAgents({ scripts });
  const task = {
    agent: "pi",
    repo,
    name: "count",
    prompt: "SCRIPT:draft",
    check: "grep -qx two b.txt",
    fix: 0,
  };
  const { id, git } = await fleet.closed(await fleet.post(task));
  const { type, shows } = inTerminal(fleet, ["tui"]);
  await shows(/inbox {2}1 needs you.*▸ ! blocked +count +failed +\+2 -0 +\$0\.\d+.*\+twoo.*Enter review/s);
  type("Enter", "G");
  await shows(/▸ +2 \+twoo.*Enter comment/s);
  type("Enter", "A typo. SCRIPT:mend", "Enter");
  await shows(/you: A typo.*S send 1 comment/s);
  type("S", "Enter");

  const inbox = await shows(/▸ ◆ ready +count +passed.*\+two\n.*l land/s);
  expect(inbox.match(/^..\S \w+ +count /gm)).toHaveLength(1);
  expect(model.requests.find(({ script }) => script === "mend").userTexts.join()).toMatch(
    /b\.txt:2\n```\w*\ntwoo\n```\nA typo/,
  );
  const [, shown] = /(\w{7}) for main/.exec(inbox);
  type("Enter", "l", "y");
  await shows(/Finished; nothing needs you/);
  const change = await fleet.get(`/api/v1/changes/${id}`);
  expect(change).toMatchObject({ state: "merged", head: expect.stringMatching(`^${shown}`) });
  expect(change.runs).toHaveLength(2);
  expect(fleet.git(repo, "rev-list", "--count", `main..${git.branch}`)).toBe("0");
  expect(read(`${repo}/b.txt`)).toBe("one\ntwo\n");
});

test("changes are decided on in the dashboard, and a yes is for the commit that was shown", async () => {
  const { fleet, left, right, docs, broken, start, becomes, holdInQueue, byHand, show, changeOf } =
    await withChanges();
  // An editor that fails is not waited for, however soon it returns.
  const env = { SHELL: "/bin/sh", EDITOR: "echo edited >> mended; false" };
  const { type, shows } = inTerminal(fleet, ["tui"], { width: 100, height: 30, env });
  async function select(name, offered) {
    type("Escape");
    await shows(/\n (?!\/).*quit$/);
    type("-l", `/${name}\r`);
    await shows(new RegExp(`▸ . \\w+ +${name} .*/${name} .*${offered}.*quit$`, "s"));
  }
  await shows(/▸ ! blocked +broken .*its check fails/);
  type("m");
  await shows(/this change has not passed its check/);

  await start("true", { name: "last", after: [await fleet.sh("sleep 300", { name: "slow" })] });
  await shows(/○ waiting +last .*after slow/);
  await holdInQueue(docs);
  await shows(/↓ landing +docs .*it waits for its check on main/);
  await select("docs", "u hold");
  type("u", "y");
  await shows(/▸ ◆ ready +docs.*\+words.*m merge/s);
  type("p");
  await shows(/cannot open a pull request/);
  type("m");
  await shows(/Merge docs/);
  byHand(docs, { "unread.txt": "unread\n" });
  type("y");
  await shows(/warden\/\S+ has moved on from/);
  await shows(/\+unread.*m merge/s);
  type("m", "y", "y");
  await becomes(docs, "merged");

  // The commit is added while the change is in the queue, behind another.
  await fleet.api("/api/v1/landings", { body: { runs: [broken.id], check: "sleep 300" } });
  await select("left", "l land");
  type("l", "y");
  await becomes(left, "landing");
  byHand(left, { "late.txt": "late\n" });
  await fleet.ok(["land", "--cancel", broken.id]);
  await becomes(left, "blocked");
  expect((await changeOf(left)).reason).toBe("moved");
  await shows(/its branch has moved since.*\+late.*l land/s);
  type("l", "y");
  await becomes(left, "merged");
  expect(show("main:a.txt")).toBe("left");
  await select("right", "x discard");
  await shows(/conflicts with main in a.txt/);
  type("x", "y");
  await becomes(right, "discarded");

  await select("broken", "c continue");
  type("c", "mv broken mended", "Enter");
  await shows(/dispatched broken/);
  await shows(/▸ ◆ ready +broken.*mended/s);
  type("s");
  await shows(/`exit` leaves/);
  type("echo tried > mended; exit", "Enter");
  await shows(/▸ ◆ ready +broken.*\+tried/s);
  type("e");
  await shows(/\+tried\n.*\+edited/s);
});
