import { once } from "node:events";
import http from "node:http";
import { Fleet, settableClock, startFleet, until } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";

async function startReceiver() {
  const heard = [];
  const server = http.createServer(async (request, response) => {
    const { url, headers } = request;
    heard.push({ url, headers, body: Buffer.concat(await request.toArray()).toString() });
    if (url.startsWith("/gone")) response.writeHead(404).end(`no_service ${url} ${headers.authorization}`);
    else response.end("ok");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const at = (path) => heard.filter(({ url }) => url === path);
  return { base: `http://127.0.0.1:${server.address().port}`, at };
}

test("Slack and ntfy hear whether the work is good, and `notify test` says what each target answered", async () => {
  const { base, at } = await startReceiver();
  const headers = { Authorization: "Bearer tk_secret" };
  const webhooks = {
    team: { url: `${base}/slack`, format: "slack" },
    phone: { url: `${base}/topic`, format: "ntfy", headers, events: ["run_failed"] },
  };
  const web = { origins: ["https://warden.example.com"] };
  const fleet = await startFleet({ config: { notify: { webhooks }, web } });
  const repo = fleet.repo();
  const name = "<!channel> & é";
  const good = await fleet.closed(await fleet.sh("seq 3 > new.txt", { repo, name, check: "true" }));
  const bad = await fleet.closed(await fleet.sh("seq 2 > new.txt", { repo, name, check: "false" }));
  await until("each has heard", () => at("/slack").length === 2 && at("/topic").length === 1);

  const slack = JSON.parse(at("/slack")[0].body);
  const said = `run ${good.id} ("&lt;!channel&gt; &amp; é") succeeded: its check passed on ${good.git.head.slice(0, 10)}; 1 file +3 -0`;
  expect(slack).toMatchObject({
    text: said,
    blocks: [
      { text: { type: "plain_text", text: said } },
      { elements: [{ text: `<https://warden.example.com/changes/${good.id}|Open in warden>` }] },
    ],
  });
  expect(at("/topic")[0]).toMatchObject({
    headers: { authorization: "Bearer tk_secret", click: `https://warden.example.com/runs/${bad.id}` },
    body: expect.stringMatching(/\("<!channel> & é"\) failed: .*check.*; 1 file \+2 -0$/),
  });

  const passed = await fleet.ok(["notify", "test"]);
  expect(passed.stdout).toMatch(/^ok +webhooks\.team: .* HTTP 200\nok +webhooks\.phone: .* HTTP 200\n$/);
  expect(passed.stderr).toBe("");
  fleet.configure({
    notify: { command: ["true"], webhooks: { old: { url: `${base}/gone/s3cret`, headers } } },
  });
  const { stdout, stderr } = await fleet.expect(1, ["notify", "test"]);
  expect(stdout).toMatch(/^ok +command: true ended with 0\nfail webhooks\.old: .* HTTP 404: no_service /);
  expect(stdout).not.toMatch(/s3cret|tk_secret/);
  expect(stderr).toContain("warden daemon restart");
  fleet.configure({ notify: { webhooks: { odd: { url: base, headers: { Key: "tk_secret\nmore" } } } } });
  const refused = (await fleet.expect(2, ["notify", "test"])).stderr;
  expect([refused.includes("must be one line"), refused.includes("tk_secret")]).toEqual([true, false]);
  fleet.configure({ notify: {} });
  expect((await fleet.expect(2, ["notify", "test"])).stderr).toContain("no one is notified");
});

test("a one-time schedule that is missed warns and notifies, until it is made up for", async () => {
  const { base, at } = await startReceiver();
  const fleet = new Fleet({ config: { notify: { webhook: `${base}/hook`, events: ["schedule_skipped"] } } });
  await fleet.start();
  const tomorrow = Date.now() + 86_400_000;
  await fleet.ok(["schedule", "add", "release", "--at", new Date(tomorrow).toISOString(), "--", "true"]);
  await fleet.stop();
  const clock = settableClock(fleet);
  clock.set(tomorrow + 3_600_000);
  await fleet.start(clock.env);
  expect((await fleet.check("schedules", "warn")).detail).toMatch(
    /"release" did not run at .* it was missed/,
  );
  await until("it is told", () => at("/hook").length > 0);
  expect(JSON.parse(at("/hook")[0].body).text).toContain("`warden schedule fire release`");
  await fleet.ok(["schedule", "fire", "release"]);
  await fleet.check("schedules", "ok");
});

test("`changes --since` tells what landed, what is ready, what is blocked, and what to type", async () => {
  const fleet = await startFleet();
  const repo = fleet.repo();
  const ran = async (name, script) => fleet.closed(await fleet.sh(script, { repo, name }));
  await fleet.ok(["merge", (await ran("old", "echo 1 > old.txt")).id]);
  const [ready, blocked] = [await ran("fresh", "seq 2 > fresh.txt"), await ran("bad", "touch bad; exit 3")];
  await ran("nothing", "true");
  const { stdout } = await fleet.ok(["changes", "--since", "12h"]);
  const [summary, ...sections] = stdout.split("\n\n");
  expect(summary).toMatch(/^Since [\d :-]+: 1 landed, 1 ready, 1 blocked, 1 with no commit$/);
  expect(sections).toEqual([
    expect.stringMatching(/^Landed\n {2}✓ old .*\n +1 file \+1 -0$/),
    expect.stringMatching(new RegExp(`^Ready\n.* fresh .*\n +1 file \\+2 -0\n.*warden land ${ready.id}`)),
    expect.stringMatching(
      new RegExp(`^Blocked\n.* bad .*exited with code 3.*warden continue ${blocked.id}`, "s"),
    ),
  ]);
  expect((await fleet.ok(["changes", "--since", "1ms"])).stdout).toMatch(
    /nothing has changed\n\nStill waiting from before: 2 changes/,
  );
});
