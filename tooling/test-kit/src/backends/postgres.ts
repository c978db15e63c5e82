import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import pg from "pg";
import { onTestFinished } from "vitest";
import { until } from "../until.ts";
import { freePort } from "./free-port.ts";
import { folderOf, scriptCall } from "./running.ts";

/** A Postgres server for this test alone. `url` is of a plain user, who owns the empty database `warden`. */
export async function startPostgres() {
  const name = randomBytes(4).toString("hex");
  const folder = path.join(folderOf("postgres"), name);
  const password = `secret-${randomBytes(8).toString("hex")}`;
  const port = await freePort();
  let server = null;

  /** As the superuser. */
  async function sql(text, values = [], database = "warden") {
    const client = new pg.Client({ host: folder, port, user: "admin", database });
    client.on("error", () => {});
    await client.connect();
    return (await client.query(text, values).finally(() => client.end())).rows;
  }

  async function start() {
    const [script, args, options] = scriptCall("postgres", ["serve", name, String(port)]);
    const child = spawn(script, args, { ...options, stdio: ["ignore", "ignore", "pipe"] });
    let log = "";
    child.stderr.on("data", (chunk) => {
      log += chunk;
    });
    server = { child, exited: once(child, "exit") };
    await until("Postgres answers", () => {
      if (child.exitCode !== null) throw new Error(`Postgres did not start:\n${log}`);
      return sql("select", [], "postgres").catch(() => false);
    });
  }

  /** With no orderly shutdown, so the next start recovers as from a crash. */
  async function stop() {
    server.child.kill("SIGQUIT");
    await server.exited;
  }

  const urlOf = ({ database = "warden", port: at = port } = {}) =>
    `postgres://warden:${password}@127.0.0.1:${at}/${database}`;

  /** Gives its URL. */
  async function createDatabase(database) {
    await sql(`create database ${database} owner warden`, [], "postgres");
    return urlOf({ database });
  }

  onTestFinished(() => stop().then(() => fs.rmSync(folder, { recursive: true, force: true })));
  await start();
  await sql(`create role warden login password '${password}'`, [], "postgres");
  return { url: await createDatabase("warden"), port, password, urlOf, createDatabase, sql, start, stop };
}
