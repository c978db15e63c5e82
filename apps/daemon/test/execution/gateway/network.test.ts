import { parseHostRules } from "@warden/base";
import { expect, test } from "vitest";
import { type NetworkPlan, planNetwork } from "../../../src/execution/gateway/network.ts";

const ROUTES = [{ upstream: "https://model.test/v1" }];

function plan(run: object, { caller = {}, registries = [], proxy, env = {}, routes = [] } = {}): NetworkPlan {
  const userNetwork = { registries: parseHostRules(registries), proxy };
  const order = {
    run: { runtime: "bwrap", sandboxed: true, network: "allowlist", ...run },
    caller,
    userNetwork,
  };
  return planNetwork(order, { env, routes, trustedHosts: [], quietHosts: [] });
}

test.each([
  [[], [], "localhost,127.0.0.1,::1,0.0.0.0"],
  [["127.0.0.1:5432", "127.0.0.2:5433", "a.test:5434"], [5432], "localhost,127.0.0.1,::1,0.0.0.0"],
  [["127.0.0.1"], [], "localhost,::1,0.0.0.0"],
  [["127.0.0.1:80", "[::1]:5432"], [], "localhost,0.0.0.0"],
])("with the hosts %j a sandbox is forwarded %j, and keeps %s for itself", (allow_hosts, ports, own) => {
  const { forwards, env } = plan({ allow_hosts });
  expect(forwards).toEqual(ports.map((port) => ({ host: "127.0.0.1", port })));
  expect([env.no_proxy, env.NO_PROXY]).toEqual([own, own]);
});

test("a registry on localhost is forwarded once, by its name", () => {
  const { forwards } = plan(
    { allow_hosts: ["127.0.0.1:4873"] },
    { registries: ["localhost:4873", "localhost:4873"] },
  );
  expect(forwards).toEqual([{ host: "127.0.0.1", port: 4873, name: "localhost" }]);
});

test("an open sandbox has the user's proxy unless it was given one, and a container a way to it", () => {
  const caller = {
    HTTPS_PROXY: "127.0.0.1:3128",
    all_proxy: "socks5://localhost",
    NO_PROXY: "corp.test",
    OTHER: "x",
  };
  const { OTHER: _other, ...proxies } = caller;
  expect(plan({ network: "open" }, { caller })).toMatchObject({ hosts: null, env: proxies, forwards: [] });
  const docker = plan(
    { network: "open", runtime: "docker" },
    { caller, registries: ["127.0.0.1:4873", "a.test:443"] },
  );
  expect(docker.env).toEqual(proxies);
  expect(docker.forwards.map(({ port }) => port)).toEqual([3128, 1080, 4873]);
  expect(plan({ network: "open" }, { caller, env: { https_proxy: "" } }).env).not.toHaveProperty(
    "HTTPS_PROXY",
  );
  expect(plan({ network: "none" }, { caller }).env).toEqual({});
});

test("a fronted run with a proxy goes straight to its gateway, which goes through that proxy", () => {
  const caller = { HTTP_PROXY: "http://proxy.test", NO_PROXY: "corp.test", SSL_CERT_FILE: "/ca.pem" };
  const { env, outbound } = plan(
    { runtime: "local", sandboxed: false, network: "open" },
    { caller, env: caller, routes: ROUTES },
  );
  expect(env).toMatchObject({ no_proxy: "corp.test,127.0.0.1", NO_PROXY: "corp.test,127.0.0.1" });
  expect(outbound).toEqual({
    http_proxy: "http://proxy.test",
    https_proxy: "",
    no_proxy: "corp.test",
    SSL_CERT_FILE: "/ca.pem",
  });
});

test("a proxy that only npm names is used for all but the provider and this machine", () => {
  const proxy = { url: "http://npm-proxy.test", except: "corp.test" };
  expect(plan({}, { proxy, routes: ROUTES }).outbound).toEqual({
    http_proxy: proxy.url,
    https_proxy: proxy.url,
    no_proxy: "corp.test,localhost,127.0.0.1,::1,model.test:443",
  });
  expect(plan({}, { proxy, caller: { https_proxy: "http://own.test" } }).outbound.https_proxy).toBe(
    "http://own.test",
  );
});

test("a SOCKS proxy is used for all but this machine", () => {
  expect(plan({}, { routes: ROUTES, caller: { ALL_PROXY: "socks5://socks.test" } }).outbound).toEqual({
    http_proxy: "socks5://socks.test",
    https_proxy: "socks5://socks.test",
    no_proxy: "localhost,127.0.0.1,::1",
  });
});
