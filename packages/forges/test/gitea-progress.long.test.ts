import { remoteAt } from "@warden/git";
import { startGitea } from "@warden/test-kit/backends";
import { expect, test } from "vitest";
import { connectForge } from "../src/index.ts";

/** A real Gitea with one pull request, which `writer` may review. */
async function withPull() {
  const { api, url, token } = await startGitea();
  await api("admin/users", {
    username: "writer",
    email: "writer@example.invalid",
    password: "dummy-password",
    must_change_password: false,
  });
  await api("user/repos", { name: "app", auto_init: true, default_branch: "main" });
  const call = (route, ...rest) => api(`repos/dev/app${route}`, ...rest);
  await call("/collaborators/writer", { permission: "write" }, "PUT");
  await call("/contents/a.txt", { content: btoa("a"), new_branch: "topic" });
  await call("/pulls", { head: "topic", base: "main", title: "Add a file" });
  const hints = { kind: "gitea", hosts: {}, project: "/a/checkout" };
  return { call, forge: await connectForge(remoteAt(`${url}/dev/app.git`), hints, [{ GITEA_TOKEN: token }]) };
}

test("a review that Gitea dismisses for its author's next one loses only its verdict", async () => {
  const { call, forge } = await withPull();
  for (const [event, body] of [
    ["APPROVED", "Looks good"],
    ["REQUEST_CHANGES", "First"],
    ["REQUEST_CHANGES", "Second"],
  ])
    await call("/pulls/1/reviews?sudo=writer", { event, body });
  expect((await forge.reviews(1)).reviews).toMatchObject([
    { body: "First", verdict: null },
    { body: "Second", verdict: "changes_requested" },
  ]);
});

test("a review that a person dismisses is left out, with its inline comments", async () => {
  const { call, forge } = await withPull();
  const review = (body) =>
    call("/pulls/1/reviews?sudo=writer", {
      event: "REQUEST_CHANGES",
      body,
      comments: [{ path: "a.txt", new_position: 1, body }],
    });
  await call(`/pulls/1/reviews/${(await review("Wrong")).id}/dismissals`, { message: "No" });
  expect(await forge.reviews(1)).toEqual({ reviews: [], inline: [] });
  await review("Right");
  expect(await forge.reviews(1)).toMatchObject({ reviews: [{ body: "Right" }], inline: [{ body: "Right" }] });
});

test("a warning has passed, as it has for Gitea", async () => {
  const { call, forge } = await withPull();
  await call("/statuses/topic", { state: "warning", context: "coverage" });
  expect((await call("/commits/topic/status")).state).toBe("success");
  expect(await forge.checks("topic")).toMatchObject([{ name: "coverage", state: "passed" }]);
});
