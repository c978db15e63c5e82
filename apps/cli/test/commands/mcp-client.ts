import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished } from "vitest";

/** An agent's end of `warden mcp`. */
export async function connect(fleet, env = {}) {
  const client = new Client({ name: "test", version: "1" });
  const server = {
    command: process.execPath,
    args: [fleet.launcher, "mcp"],
    cwd: fleet.dir,
    env: { ...fleet.env, ...env },
  };
  await client.connect(new StdioClientTransport(server));
  onTestFinished(() => client.close());
  // From then on the client checks each reply against its tool's schema.
  const { tools } = await client.listTools();
  const raw = (name, input = {}, options = {}) => client.callTool({ name, arguments: input }, options);

  async function call(...args) {
    const { isError, content, structuredContent } = await raw(...args);
    expect(isError, content[0].text).toBeFalsy();
    expect(Buffer.byteLength(content[0].text)).toBeLessThan(41_000);
    return structuredContent;
  }
  async function failure(...args) {
    const { isError, content } = await raw(...args);
    expect(isError).toBe(true);
    return content[0].text;
  }
  return { tools, raw, call, failure };
}
