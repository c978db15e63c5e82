import { expect, test } from "vitest";
import { findHarness } from "../src/index.ts";

const reservedIn = (harness: string, line: string): string | undefined =>
  findHarness(harness)?.findReserved?.(line.split(" "))?.argument;

test.for([
  ["claude", "--effort high --output-format=text", "--output-format"],
  ["claude", "--allowed-tools Bash", "--allowed-tools"],
  ["claude", "-rSESSION", "-r"],
  ["claude", "-cd", "-c"],
  ["claude", "--verbose update", "update"],
  ["claude", "--effort=high update", "update"],
  ["claude", "--effort high -- text", "--"],
  ["pi", "--mode json", "--mode"],
  ["pi", "@notes.md", "@notes.md"],
  ["codex", "--yolo", "--yolo"],
  ["codex", "-sread-only", "-s"],
  ["codex", "-c approval_policy=never", "-c approval_policy"],
  ["codex", "-csandbox_mode=read-only", "-c sandbox_mode"],
  ["codex", "-c=openai_base_url=x", "-c openai_base_url"],
  ["codex", '--config="model_providers".own.base_url=x', '--config "model_providers".own.base_url'],
  ["codex", "--disable hooks", "--disable hooks"],
  ["gemini", "--allowed-tools run_shell_command", "--allowed-tools"],
  ["gemini", "--approvalMode=yolo", "--approval-mode"],
  ["gemini", "--policy all.toml", "--policy"],
  ["qwen", "-dy", "-y"],
  ["copilot", "--allow-tool shell", "--allow-tool"],
])("%s refuses %s", ([harness, line, argument]) => {
  expect(reservedIn(harness, line)).toBe(argument);
});

test.for([
  ["claude", "--effort high --add-dir one two --verbose --max-turns=3"],
  ["pi", "--thinking high -nc -t read,bash --flag-of-an-extension"],
  ["codex", "-c model_reasoning_effort=high --enable web_search --strict-config"],
  ["gemini", "-d --include-directories=/srv/MyDocs"],
])("%s takes %s", ([harness, line]) => {
  expect(reservedIn(harness, line)).toBeUndefined();
});
