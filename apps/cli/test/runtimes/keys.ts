import { withAgents, writeFiles } from "@warden/test-kit";
import { describe, expect, test } from "vitest";

const KEY = "sk-ant-api03-MARK_REAL_KEY-0123456789abcdefghij";
const LOGIN = {
  claudeAiOauth: {
    accessToken: "sk-ant-oat01-MARK_REAL_ACCESS-0123456789abcdefghij",
    refreshToken: "sk-ant-ort01-MARK_REAL_REFRESH-0123456789abcdefghij",
    expiresAt: Date.now() + 86_400_000,
    scopes: ["user:inference"],
  },
};

/** Lists the files that match, of all that differ from one run to the next. The brackets keep it from finding itself. */
const search = (pattern) =>
  `{ find /warden /workspace /run /tmp /var/tmp /dev/shm /etc -path "*/.testbed" -prune -o -path /warden/relay -prune -o -type f -print; ls /proc/[0-9]*/environ /proc/[0-9]*/cmdline; } 2>/dev/null |
    xargs grep -ls '${pattern}'`;

/** What every sandbox must do with a provider's key. `provide` is as for `runtimeSuite`. */
export function keySuite(runtime, provide, options = {}) {
  describe(`the keys under ${runtime}`, options, () => {
    test("the provider gets the real key, which is in no variable, file or process of the sandbox", async () => {
      const { config, host = "127.0.0.1" } = await provide();
      const shell = `echo "$GIVEN" >~/given; ${search("MARK_GIVE[N]")} >given.txt; ${search("MARK_REA[L]")} >real.txt; true`;
      const scripts = { search: [{ text: "Searching.", shell }, { text: "Done." }] };
      const { fleet, model, repo } = await withAgents({ host, scripts, config: { ...config, runtime } });
      writeFiles(fleet.home, { ".claude/.credentials.json": LOGIN });
      const dispatch = ["run", "--repo", repo, "--env", "GIVEN=MARK_GIVEN", "SCRIPT:search"];
      const { id } = await fleet.json(dispatch, 0, { env: { ANTHROPIC_API_KEY: KEY } });

      const run = await fleet.closed(id);
      expect(run.state).toBe("succeeded");
      expect(new Set(model.requests.map(({ key }) => key))).toEqual(new Set([KEY]));
      const found = (name) => fleet.git(repo, "show", `${run.git.branch}:${name}`);
      // The same search finds what the sandbox was given.
      expect(found("given.txt")).toMatch(/home\/given.*\/proc\/\d+\/environ/s);
      expect(found("real.txt")).toBe("");
    });
  });
}
