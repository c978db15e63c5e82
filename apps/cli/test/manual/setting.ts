import { readConversation } from "../../../../tooling/test-kit/src/model-server/conversation.ts";
import { write } from "../work/support.ts";

export const does = (shell: string) => [{ text: "Working on it.", shell }, { text: "Done." }];

/** A page's prompts name no script, so these are chosen by words of the latest prompt. */
export function scriptsByPrompt(stepsByWords) {
  const words = Object.keys(stepsByWords);
  function hello({ raw }) {
    const named = words.reduce((text, each, index) => text.replaceAll(each, `SCRIPT:${index} `), raw);
    const { script, step } = readConversation(JSON.parse(named));
    const steps = stepsByWords[words[script]] ?? [{ text: "Done." }];
    return [steps[Math.min(step, steps.length - 1)]];
  }
  return { hello };
}

/** Makes `repo` an npm project that needs no registry, and whose tests fail while its file `export.txt` says "unquoted". */
export function commitNpmProject(fleet, repo: string): void {
  write(repo, {
    "package.json": JSON.stringify({
      name: "app",
      scripts: { test: "! grep -s unquoted export.txt && echo tests pass" },
    }),
    "package-lock.json": JSON.stringify({
      name: "app",
      lockfileVersion: 3,
      packages: { "": { name: "app" } },
    }),
    ".npmrc": "offline=true\naudit=false\nfund=false\nupdate-notifier=false\n",
    ".gitignore": "node_modules\n",
  });
  fleet.git(repo, "add", ".");
  fleet.git(repo, "commit", "-m", "Add the tests");
}

export function setGitIdentity(fleet): void {
  write(fleet.home, { ".gitconfig": "[user]\nname = Reader\nemail = reader@example.invalid\n" });
}
