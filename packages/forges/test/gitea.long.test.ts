import { remoteAt } from "@warden/git";
import { until } from "@warden/test-kit";
import { startGitea } from "@warden/test-kit/backends";
import { expect, test } from "vitest";
import { connectForge, propose } from "../src/index.ts";

test("a draft is proposed from a fork, found again, retitled, and seen to be closed or merged", async () => {
  const { url, user, token, api } = await startGitea();
  await api("orgs", { username: "upstream" });
  await api("orgs/upstream/repos", { name: "app", auto_init: true, default_branch: "main" });
  await api("repos/upstream/app/forks", { name: "my-app" });
  const branch = "warden/fix";
  const commitIn = async (repo: string): Promise<string> =>
    (await api(`repos/${repo}/contents/${repo}.txt`, { content: btoa("new\n"), new_branch: branch })).commit
      .sha;
  const [ofFork] = [await commitIn(`${user}/my-app`), await commitIn("upstream/app")];
  const upstream = remoteAt(`${url}/upstream/app.git`);
  const hints = { kind: null, hosts: {}, project: upstream.url };
  const direct = await connectForge(upstream, hints, [{ GITEA_TOKEN: token }]);
  const forge = await connectForge(
    upstream,
    hints,
    [{ GITEA_TOKEN: token }],
    remoteAt(`${url}/${user}/my-app.git`),
  );
  const work = { key: "run1", branch, base: "main", title: "Fix it", body: "The task" };

  // A branch of the same name in the upstream has a pull request of its own.
  const own = await propose(direct, work);
  const pull = await propose(forge, { ...work, draft: true });
  expect(own).toMatchObject({ number: 1, isDraft: false });
  expect(pull).toMatchObject({ number: 2, title: "Fix it", state: "open", head: ofFork, isDraft: true });
  expect(await forge.open(work)).toBe(null);
  expect(await propose(forge, { ...work, title: "Other" })).toEqual(pull);
  expect(await propose(forge, { ...work, title: "Other", retitle: true })).toEqual({
    ...pull,
    title: "Other",
  });
  expect(await api("repos/upstream/app/pulls/2")).toMatchObject({ title: "WIP: Other", draft: true });

  await api("repos/upstream/app/pulls/1", { state: "closed" }, "PATCH");
  expect((await direct.pullRequest(1)).state).toBe("closed");
  await api("repos/upstream/app/pulls/2", { title: "Ready" }, "PATCH");
  await until("it can be merged", async () => (await api("repos/upstream/app/pulls/2")).mergeable);
  await api("repos/upstream/app/pulls/2/merge", { Do: "squash", delete_branch_after_merge: true });
  const merged = { number: 2, state: "merged", head: ofFork, isDraft: false };
  expect(await forge.pullRequest(2)).toMatchObject(merged);
  expect(await forge.pullRequestsFrom(branch)).toMatchObject([merged]);
});
