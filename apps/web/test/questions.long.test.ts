import { LIMITS } from "@warden/protocol";
import { read, until, withAgents } from "@warden/test-kit";
import { expect, test, vi } from "vitest";
import { expectAccessible, follow, logIn, PHONE, press, see, tapTwice } from "./browser.ts";

vi.setConfig({ testTimeout: 300_000 });

const asks = (command) => [{ text: "Asking.", shell: `sh -c '${command}'` }, { text: "Done." }];
const asking = async (fleet, body) => {
  const { id } = await (await fleet.api("/api/v1/runs", { body })).json();
  return fleet.when(id, "asks", ({ question }) => question !== null);
};

test("a new question goes below the one that is being read, and a tap approves only what stood under it", async () => {
  const scripts = { one: asks("echo one > 1"), two: asks("echo two > 2"), three: asks("echo three > 3") };
  const { fleet, repo } = await withAgents({ scripts });
  // Nothing scrolls in a window this tall, so the browser cannot hold a button in its place.
  const page = await logIn(fleet, { viewport: { ...PHONE, height: 1600 } });
  await follow(page, "Fleet");
  const fleetPath = new URL(page.url()).pathname;
  const runs = [];
  for (const name of Object.keys(scripts)) {
    runs.push(await asking(fleet, { name, repo, prompt: `SCRIPT:${name}` }));
    await see(page, `echo ${name}`, ".attention");
  }
  expect(await page.locator(".run-what strong").allInnerTexts()).toEqual(["one", "two", "three"]);
  await expectAccessible(page);
  const approvals = [];
  page.on("request", (request) => request.url().endsWith("/approve") && approvals.push(request.url()));

  // The page itself taps, in the very moment in which the second question takes the place of the first.
  const approve = page.getByRole("button", { name: "Approve" });
  await approve.nth(1).click({ trial: true });
  await approve.nth(1).evaluate((second) => {
    const first = document.querySelector(".runs li");
    new MutationObserver((_, observer) => {
      if (first.isConnected) return;
      observer.disconnect();
      window.wasTaken = second.dispatchEvent(
        new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }),
      );
    }).observe(document.body, { subtree: true, childList: true });
  });
  await tapTwice(approve.first());
  expect((await fleet.closed(runs[0].id)).state).toBe("succeeded");
  await until("the page has tapped", () => page.evaluate(() => "wasTaken" in window));
  expect(await page.evaluate(() => window.wasTaken)).toBe(false);

  const reply = page.getByLabel("A reply or reason").first();
  await reply.pressSequentially("not now");
  await page.reload();
  expect(await reply.inputValue()).toBe("not now");
  await reply.focus();
  // A question that someone else answers takes its box along, and the rest of the sentence must not act as shortcuts.
  await page.evaluate(() => {
    const box = document.activeElement;
    new MutationObserver((_, observer) => {
      if (box.isConnected) return;
      observer.disconnect();
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "n", bubbles: true }));
      window.pathAfterKey = location.pathname;
    }).observe(document.body, { subtree: true, childList: true });
  });
  await fleet.ok(["deny", runs[1].id]);
  await until("the page has typed", () => page.evaluate(() => "pathAfterKey" in window));
  expect(await page.evaluate(() => window.pathAfterKey)).toBe(fleetPath);
  expect(approvals).toEqual([`${fleet.daemon.url}/api/v1/runs/${runs[0].id}/approve`]);
  expect((await fleet.show(runs[2].id)).question).toEqual(runs[2].question);
});

test("all of a long question can be read, and the cockpit offers Approve only then", async () => {
  const secret = "sk-a-secret-at-the-very-end-0123456789";
  const content = `${"a line of the file\n".repeat(15_000)}${secret}\nTHE LAST LINE\n`;
  const scripts = {
    long: () => [
      {
        text: "Too much.",
        tool: {
          name: "Write",
          input: { file_path: outside, content: "x".repeat(LIMITS.wholeQuestionCharacters) },
        },
      },
      { text: "Writing.", tool: { name: "Write", input: { file_path: outside, content } } },
      { text: "Running.", shell: `sh -c 'echo ${"word ".repeat(4000)}; echo THE-TAIL'` },
      { text: "Done." },
    ],
  };
  const { fleet, model, repo } = await withAgents({ scripts });
  const outside = fleet.file("outside.txt");
  const { id, denials } = await asking(fleet, { repo, prompt: "SCRIPT:long", env: { MY_API_KEY: secret } });
  expect(denials).toEqual([{ tool: "Write", text: outside }]);
  expect(model.requests.at(-1).raw).toContain("too long for anyone to read");

  const [listed] = (await fleet.get("/api/v1/runs")).runs;
  expect(listed.question.abridged).toBe(true);
  expect(JSON.stringify(listed).length).toBeLessThan(30_000);
  const { question } = await fleet.get(`/api/v1/runs/${id}`);
  expect(question.abridged).toBeUndefined();
  expect(question.input.content.match(/a line of the file/g)).toHaveLength(15_000);
  const { stdout } = await fleet.ok(["show", id]);
  expect(stdout.match(/a line of the file/g)).toHaveLength(15_000);
  expect(stdout).toContain("THE LAST LINE");
  expect(stdout + JSON.stringify(question)).not.toContain(secret);

  const page = await logIn(fleet);
  for (const [start, end] of [
    ["Write:", "THE LAST LINE"],
    ["Bash:", "echo THE-TAIL"],
  ]) {
    await see(page, start, ".attention");
    expect(await page.getByRole("button", { name: "Approve" }).count()).toBe(0);
    await press(page, "Read all of it");
    await see(page, end, ".attention");
    await press(page, "Approve");
  }
  expect((await fleet.closed(id)).state).toBe("succeeded");
  expect(read(outside)).toBe(content);
});

test("Always allow names its rule and answers the like, and a message can interrupt a tool call", async () => {
  const step = { text: "Again.", shell: "git config --local a.b c" };
  const scripts = { same: [step, step, { text: "Waiting.", shell: "tail -f /dev/null" }, { text: "Done." }] };
  const { fleet, repo } = await withAgents({ scripts });
  const { id, question } = await asking(fleet, { repo, prompt: "SCRIPT:same", allow: "Bash(tail:*)" });
  const page = await logIn(fleet);
  await page.goto(`${fleet.daemon.url}/runs/${id}`);
  await see(page, `also allows ${question.rule} for`);
  await press(page, "Always allow");
  await see(page, "tail -f /dev/null", ".scroller");
  await page.getByLabel("Message").fill("SCRIPT:hello");
  await page.getByLabel("Interrupt").check();
  await expectAccessible(page);
  await press(page, "Send");
  expect(await fleet.closed(id)).toMatchObject({ state: "succeeded", always_allowed: [question.rule] });
});
