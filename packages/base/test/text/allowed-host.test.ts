import { expect, test } from "vitest";
import { allowedHostProblem } from "../../src/text/allowed-host.ts";

test.each(["a.test", "*.a.test:8443", "127.0.0.1:5432", "10.0.0.5", "[::1]:80", "intranet"])(
  "%s is a host",
  (text) => {
    expect(allowedHostProblem(text)).toBeNull();
  },
);

test.each([
  ["https://me:word@a.test/simple/", /URL: give a\.test$/],
  ["a.test/path", /give a\.test$/],
  ["postgres://db.test:5432/app", /give db\.test:5432$/],
  ["http://localhost:4873", /give 127\.0\.0\.1:4873$/],
  ["localhost", /give 127\.0\.0\.1:PORT$/],
  ["app.localhost:3000", /give 127\.0\.0\.1:3000$/],
  ["0.0.0.0:80", /give 127\.0\.0\.1:80$/],
  ["*", /--network open/],
  ["*:443", /--network open/],
  ["a.test,b.test", /one host/],
  ...["", "10.0.0.0/8", "a.test:0", "a.*.test", "*.10.0.0.1", "file:///etc"].map((text) => [
    text,
    /HOST or HOST:PORT/,
  ]),
])("%j is refused", (text, advice) => {
  expect(allowedHostProblem(text)).toMatch(advice);
});
