import { TERMINAL_HARNESSES } from "@warden/protocol";
import { expect, test } from "vitest";
import { covers, narrowRule, readRule } from "../src/common/always-rules.ts";
import { HARNESSES } from "../src/registry.ts";

const shell = (command: string) => ({ id: "", tool: "shell", input: null, text: command, command });
const tool = (name: string, text: string) => ({ id: "", tool: name, input: null, text });
const host = (name: string) => ({ ...tool("network", name), input: { host: name } });

test("a prefix covers one command, and nothing that a shell would add to it", () => {
  const isCovered = (command: string): boolean => covers("Bash(node:*)", shell(command));
  const plain = ["node", "node -e 1", `node -e 'a; b' "c | d"`];
  expect(plain.filter(isCovered)).toEqual(plain);
  const more = [
    ...["; rm y", " && rm y", " | sh", " & rm y", "\nrm y", " > y", " $(rm y)", " `rm y`", ' "$(rm y)"'],
    ...[" <(rm y)", " \\'; rm y; \\'", ` "'"; rm y; "'"`, " $'\\''; rm y #'", " 'open"],
  ];
  expect([...more.map((rest) => `node x${rest}`), "nodejs x", "X=1 node x"].filter(isCovered)).toEqual([]);
  expect(covers("Bash(node:*)", tool("Write", "node x"))).toBe(false);
});

test.for([
  [shell("npm test -- a.ts"), "Bash(npm test:*)"],
  [shell("npm run build"), "Bash(npm run build:*)"],
  [shell("npm test; rm y"), "Bash(npm test; rm y)"],
  [shell("git push origin x"), "Bash(git push origin x)"],
  [shell("rm *"), null],
  [tool("Write", "/etc/hosts"), "Write(/etc/hosts)"],
  [tool("WebFetch", "https://example.com/a"), "WebFetch(domain:example.com)"],
  [tool("mcp__db__query", "{}"), "mcp__db__query"],
  [host("example.com"), "network(example.com)"],
  [{ ...tool("ExitPlanMode", "a plan"), needsPerson: true }, undefined],
  [{ ...tool("AskUserQuestion", "which?"), questions: [] }, undefined],
])("the rule offered for %j is %s", ([call, rule]) => {
  expect(narrowRule(call)).toBe(rule);
  expect(covers(rule ?? call.tool, call)).toBe(Boolean(rule));
});

test("a user's rule must be well formed, and for what is asked", () => {
  const asksShell = { tool: "shell", rule: "Bash(make)" };
  expect(readRule(" Bash(node:*) ", asksShell)).toBe("Bash(node:*)");
  for (const rule of ["", "node x", "node", "Bash(node", "Write", "Bash(git * main)"])
    expect(() => readRule(rule, asksShell)).toThrow(/the rule/);
  const rule = readRule("*.Example.com", { tool: "network" });
  expect(
    ["a.example.com:8080", "example.com", "aexample.com"].map((name) => covers(rule, host(name))),
  ).toEqual([true, false, false]);
  expect(() => readRule("Bash(curl:*)", { tool: "network" })).toThrow(/names no host/);
});

test("the screens know which harnesses can be taken over", () => {
  const names = HARNESSES.filter(({ interactive }) => interactive).map(({ name }) => name);
  expect(names.sort()).toEqual([...TERMINAL_HARNESSES].sort());
});
