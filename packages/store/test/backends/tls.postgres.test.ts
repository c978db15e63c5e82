import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { scratchDir } from "@warden/test-kit";
import { startPostgres } from "@warden/test-kit/backends";
import { expect, onTestFinished, test, vi } from "vitest";
import { Session } from "../../src/postgres/session.ts";

/** It signs itself, so it is its own authority. */
function certify(dir: string, name: string, subject: string): string {
  const file = path.join(dir, name);
  const key = [
    "-newkey",
    "ec",
    "-pkeyopt",
    "ec_paramgen_curve:prime256v1",
    "-nodes",
    "-keyout",
    `${file}.key`,
  ];
  const names = ["-subj", `/CN=${subject}`, "-addext", `subjectAltName=DNS:${subject}`];
  execFileSync("openssl", ["req", "-x509", ...key, ...names, "-out", `${file}.crt`], { stdio: "pipe" });
  return `${file}.crt`;
}

test("sslmode and sslrootcert mean what they mean to libpq", async () => {
  const postgres = await startPostgres();
  const home = scratchDir();
  vi.stubEnv("HOME", home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const [{ data_directory: data }] = await postgres.sql("show data_directory");
  const [own, other] = [certify(data, "server", "localhost"), certify(home, "other", "localhost")];
  const client = certify(home, "client", "warden");
  const { uid, gid } = fs.statSync(data);
  fs.chownSync(path.join(data, "server.key"), uid, gid);
  fs.copyFileSync(client, path.join(data, "clients.crt"));

  async function outcome(query: string, host = "127.0.0.1"): Promise<string> {
    const url = `${postgres.url.replace("127.0.0.1", host)}?${query}`;
    try {
      const session = await Session.connect({ url, place: "here" }, "test");
      const [{ ssl }] = await session.query("select ssl from pg_stat_ssl where pid = pg_backend_pid()");
      await session.close();
      return ssl ? "encrypted" : "plain";
    } catch (error) {
      return error.message;
    }
  }
  async function restartWithTls(rule: string): Promise<void> {
    await postgres.stop();
    fs.appendFileSync(path.join(data, "postgresql.conf"), "ssl = on\nssl_ca_file = 'clients.crt'\n");
    fs.writeFileSync(path.join(data, "pg_hba.conf"), `local all all trust\n${rule}\n`);
    await postgres.start();
  }

  for (const query of ["", "sslmode=prefer", "sslmode=allow"])
    expect(await outcome(query), query).toBe("plain");
  expect(await outcome("sslmode=require")).toContain("does not support SSL");

  await restartWithTls("host all all all scram-sha-256");
  for (const [query, expected, host] of [
    ["", /^encrypted/],
    ["sslmode=disable", /^plain/],
    ["sslmode=allow", /^plain/],
    ["sslmode=prefer", /^encrypted/],
    ["sslmode=require&channel_binding=require", /^encrypted/],
    [`sslmode=require&host=${data}`, /^plain/],
    [`sslmode=require&sslrootcert=${own}`, /^encrypted/],
    [`sslmode=require&sslrootcert=${other}`, /self.signed certificate/],
    [`sslmode=verify-ca&sslrootcert=${own}`, /^encrypted/],
    ["sslmode=verify-ca", /self.signed certificate/],
    [`sslmode=verify-full&sslrootcert=${own}`, /does not match/],
    [`sslmode=verify-full&sslrootcert=${own}`, /^encrypted/, "localhost"],
    ["sslrootcert=system", /self.signed certificate/, "localhost"],
    ["sslmode=require&sslrootcert=system", /too weak/],
    [`sslmode=require&sslrootcert=${home}/missing`, /sslrootcert cannot be read/],
    ["sslmode=required", /no sslmode "required"/],
  ])
    expect(await outcome(query, host), query).toMatch(expected);

  vi.stubEnv("SSL_CERT_FILE", own);
  expect(await outcome("sslrootcert=system", "localhost")).toBe("encrypted");
  expect(await outcome("sslrootcert=system")).toContain("does not match");
  fs.cpSync(other, path.join(home, ".postgresql/root.crt"));
  vi.stubEnv("PGSSLMODE", "require");
  expect(await outcome("")).toMatch(/self.signed certificate/);
  fs.rmSync(path.join(home, ".postgresql"), { recursive: true });
  vi.stubEnv("PGSSLMODE", undefined);

  await restartWithTls("hostssl all all all cert");
  const identity = `sslcert=${client}&sslkey=${home}/client.key`;
  expect(await outcome(`sslmode=allow&${identity}`)).toBe("encrypted");
  expect(await outcome("sslmode=prefer")).toContain("requires a valid client certificate");
  await restartWithTls("hostnossl all all all scram-sha-256");
  expect(await outcome("sslmode=prefer")).toBe("plain");
});
