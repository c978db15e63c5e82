import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { startFleet, until, withAgents } from "@warden/test-kit";
import { describe, expect, onTestFinished, test } from "vitest";

/** A server of the test's own, and commands that print its answer or why there was none. */
export async function startSite(host = "127.0.0.2") {
  const server = http.createServer((_request, response) => response.end("reached"));
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server.listen(0, host), "listening");
  const address = `${host}:${server.address().port}`;
  const get = (target) =>
    `node -e 'const proxy = new URL(process.env.https_proxy);
      http.get(${target}, (reply) => console.log(reply.resume().statusCode)).on("error", () => console.log("no route"))'`;
  return {
    address,
    directly: get(`"http://${address}", { agent: false }`),
    byProxy: get(`{ host: proxy.hostname, port: proxy.port, path: "http://${address}/", agent: false }`),
  };
}

/** What `--network allowlist` must do alike in the sandboxes on the daemon's machine. `provide` is as for `runtimeSuite`. */
export function allowlistSuite(runtime, provide) {
  describe(`the allow-list under ${runtime}`, () => {
    test("is the default, and is the only way out for the set-up, the work and the check", async () => {
      const { config, host = "127.0.0.3" } = await provide();
      const fleet = await startFleet({ config: { ...config, runtime } });
      const [allowed, other, local] = [
        await startSite(host),
        await startSite(host),
        await startSite("127.0.0.1"),
      ];
      await fleet.ok(["project", "add", "app", fleet.repo(), "--setup", allowed.byProxy]);
      const steps = [other.byProxy, other.directly, other.byProxy, allowed.byProxy, local.directly];
      // An agent that clears away its servers must not cut itself off.
      const script = `${steps.join("; ")}; pkill node 2>/dev/null; ${allowed.byProxy}`;
      const allow_hosts = [allowed.address, local.address];
      const run = await fleet.closed(
        await fleet.sh(script, { project: "app", allow_hosts, check: `${allowed.byProxy} | grep 200` }),
      );

      const answers = (await fleet.logs(run.id)).split("\n").filter((line) => /^(\d+|no route)$/.test(line));
      expect(answers).toEqual(["200", "403", "no route", "403", "200", "200", "200", "200"]);
      expect(run).toMatchObject({ state: "succeeded", network: "allowlist", check: { status: "passed" } });
      expect(run.denials).toEqual([
        { tool: "network", text: expect.stringContaining(`--allow-host ${other.address}`) },
      ]);
      expect(fs.readdirSync(fleet.inData("runs", run.id, "attempt-1"))).not.toContain("gateway");
    });

    test("passes on each variable as it is, whatever a shell or Node would make of it", async () => {
      const { config } = await provide();
      const fleet = await startFleet({ config: { ...config, runtime } });
      const env = { "odd.name": "it's $HOME", OPTIND: "x", NODE_OPTIONS: "--require /nowhere" };
      const run = await fleet.closed(await fleet.post({ command: ["env"], env }));
      const lines = (await fleet.logs(run.id)).split("\n");
      expect(lines).toEqual(expect.arrayContaining(Object.entries(env).map((pair) => pair.join("="))));
      expect(lines.join()).not.toMatch(/WARDEN_(GATEWAY|CARRIED)|NODE_CHANNEL|OPENSSL/);
    });

    test("asks under `ask`, and the answers hold for the whole run, with the daemon dead and after a resume", async () => {
      const { config, host } = await provide();
      const [yes, no] = [await startSite(), await startSite()];
      const look = {
        text: "Looking.",
        shell: `(${yes.byProxy}; ${no.byProxy}; ${yes.byProxy}; ${no.byProxy}) >> seen.txt`,
      };
      const stay = { text: "Staying.", shell: "touch stays; until [ -e go ]; do sleep 0.1; done" };
      const scripts = { look: [look, stay, look, { text: "Done." }] };
      const { fleet, repo } = await withAgents({ host, scripts, config: { ...config, runtime } });
      const id = await fleet.post({ repo, prompt: "SCRIPT:look", permissions: "ask", allow: ["Bash"] });
      const asked = (site) =>
        fleet.when(id, `asks about ${site.address}`, ({ question }) => question?.text.includes(site.address));

      expect(await asked(yes)).toMatchObject({ activity: "needs_input", question: { tool: "network" } });
      await fleet.crash();
      await fleet.start();
      await fleet.ok(["approve", id]);
      const { git, pid } = await asked(no);
      await fleet.ok(["deny", id]);
      await until("it stays", () => fs.existsSync(`${git.workspace}/stays`));
      process.kill(pid, "SIGKILL");
      await fleet.when(id, "is interrupted", ({ state }) => state === "interrupted");
      fs.writeFileSync(`${git.workspace}/go`, "");
      await fleet.ok(["resume", id]);

      const run = await fleet.closed(id);
      expect(run.state).toBe("succeeded");
      expect(fleet.git(repo, "show", `${run.git.branch}:seen.txt`).split("\n")).toEqual(
        Array(4).fill(["200", "403"]).flat(),
      );
      expect((await fleet.events(id)).filter(({ type }) => type === "question")).toHaveLength(2);
      expect(run.denials.map(({ text }) => text.split(" ")[0])).toEqual([no.address, no.address]);
    });
  });
}
