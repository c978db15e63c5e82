import { once } from "node:events";
import http from "node:http";
import { startFleet } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";

test("a host that says it is a Gitea gets no token until its project is added", async () => {
  const credentials: string[] = [];
  const host = http.createServer(({ url, headers }, response) => {
    if (headers.authorization) credentials.push(atob(headers.authorization.replace("Basic ", "")));
    if (url === "/api/v1/version") response.end('{"version":"1"}');
    else response.writeHead(401, { "www-authenticate": "Basic realm=x" }).end();
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void host.close().closeAllConnections());
  const url = `http://127.0.0.1:${host.address().port}/someone/else.git`;
  const fleet = await startFleet();
  const checkout = fleet.repo();
  fleet.git(checkout, "remote", "add", "origin", url);
  const env = { GITEA_TOKEN: "dummy-of-another-forge" };
  const refused = async (repo: string): Promise<string> =>
    (await fleet.expect(2, ["run", "--repo", repo, "--pr", "--", "true"], { env })).stderr;

  for (const repo of [url, checkout])
    expect(await refused(repo)).toMatch(/none of yours is tied to http.*warden project add.*git\.forges/s);
  expect(credentials).toEqual([]);

  await fleet.ok(["project", "add", "else", url]);
  expect(await refused(url)).toContain("cannot be fetched");
  expect(credentials).toContain(`x-access-token:${env.GITEA_TOKEN}`);
});
