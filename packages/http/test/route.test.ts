import { expect, test } from "vitest";
import { routeOf } from "../src/route.ts";

test("with no proxy and no further authority there is no route", () => {
  const own = { NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS };
  expect(routeOf([{ HTTPS_PROXY: " ", NO_PROXY: "a.invalid" }, own])).toBe(null);
});

test("each variable comes from the first environment that has it, in lower case first", () => {
  const caller = {
    HTTPS_PROXY: "upper.invalid:1",
    https_proxy: "lower.invalid:1",
    NODE_EXTRA_CA_CERTS: "/ca",
  };
  const daemon = {
    https_proxy: "daemon.invalid",
    HTTP_PROXY: "https://plain.invalid",
    NO_PROXY: "a.invalid",
  };
  expect(routeOf([caller, daemon])).toEqual({
    httpsProxy: "http://lower.invalid:1",
    httpProxy: "https://plain.invalid",
    noProxy: "a.invalid",
    caFile: "/ca",
  });
});
