import http from "node:http";
import path from "node:path";
import { providerAuthorities, providerFetch } from "@warden/http";
import { listen, startTlsFront } from "@warden/test-kit/backends";
import { expect, test } from "vitest";

test("a provider is trusted by whatever a harness would trust it by, and a file that cannot be read is passed over", async () => {
  const { url, caFile } = await startTlsFront(await listen(http.createServer((_, reply) => reply.end("ok"))));
  const folder = path.dirname(caFile);
  await expect(providerFetch({})(url)).rejects.toThrow();
  for (const env of [{ CODEX_CA_CERTIFICATE: caFile, SSL_CERT_FILE: folder }, { SSL_CERT_DIR: folder }])
    expect(await (await providerFetch(env)(url)).text()).toBe("ok");
  expect(providerAuthorities({}, [caFile, caFile])).toHaveLength(providerAuthorities({}, []).length + 1);
});
