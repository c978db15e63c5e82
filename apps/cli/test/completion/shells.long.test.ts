import fs from "node:fs";
import { expect, test } from "vitest";
import { fleetWithNames, openShell, SHELLS } from "./support.ts";

/** What is typed before the Tab, and the name that it must become. */
const NAMES = {
  sp: "spaces  in it ",
  qu: `quote's "and" \\more\\`,
  su: "sub$(touch ran)`touch ran`; touch ran &|<>#!x*?[a]{b,c}",
  li: "line one\nline two",
  "colon:a=": "colon:a=b@c",
  é: "été 日本語 🙂",
  es: "escape\x1b[31m",
  "\\~": "~root",
  "'open s": "open single's $HOME'",
  '"open d': 'open double! $HOME\n"',
  "back\\ s": "back slash",
};

test.for(SHELLS)("Tab in %s gives warden each name as it is, and runs none", async (shell) => {
  const { fleet, ids } = await fleetWithNames([...Object.values(NAMES), "-dash", "tab\there"]);
  const { enter, write, shows, type } = await openShell(fleet, shell);

  const typed = Object.keys(NAMES).map((start) => `${start}\t `);
  expect(await enter(`warden wait ${typed.join("")}`)).toEqual(["wait", ...Object.values(NAMES)]);
  expect(await enter("warden wait -- -d\t")).toEqual(["wait", "--", "-dash"]);
  // Fish can insert no tab, and no word that does not match what was typed. There, these two go by id.
  const [tab, dash] = [ids["tab\there"], ids["-dash"]];
  const [line, given] =
    shell === "fish" ? [`${tab.slice(0, 8)}\t ${dash.slice(0, 8)}\t`, tab] : ["tab\t -da\t", "tab\there"];
  expect(await enter(`warden wait ${line}`)).toEqual(["wait", given, dash]);

  fs.mkdirSync(fleet.file("my folder"));
  fleet.touch("my prompt");
  expect(
    await enter("warden sched\t ad\t x --runtime=bw\t --agent cod\t --prompt-f\t my\\ p\t --cwd=my\t"),
  ).toEqual([
    ...["schedule", "add", "x", "--runtime=bwrap", "--agent", "codex", "--prompt-file", "my prompt"],
    expect.stringMatching(/^--cwd=my folder\/?$/),
  ]);

  fleet.touch("my folder/only");
  await enter("cd 'my folder'; warden moved");
  expect(await enter("warden run --batch \t")).toEqual(["run", "--batch", "only"]);

  await enter("cd ..; clear; warden cleared");
  write("warden show \t\t");
  await shows(shell === "bash" ? /back\\ slash/ : /back\\? slash .*queued \(paused\): sh -c true/);
  type("C-c");
  expect(fs.existsSync(fleet.file("ran"))).toBe(false);
});
