import fs from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { diskCheck } from "../../../src/ops/health/disk-check.ts";

test.each([
  ["ok", { blocks: 1_000_000, bavail: 2048 }],
  ["warn", { blocks: 1_000_000, bavail: 2047 }],
  ["fail", { blocks: 1_000_000, bavail: 63 }],
  ["ok", { blocks: 100, bavail: 10 }],
  ["warn", { blocks: 100, bavail: 2 }],
  ["fail", { blocks: 100, bavail: 1 }],
  ["fail", { blocks: 100, bavail: 100, files: 5000, ffree: 99 }],
])("the disk check is %s with %j, in MiB", (status, disk) => {
  const statfs = vi.spyOn(fs, "statfsSync").mockReturnValue({ bsize: 2 ** 20, files: 0, ffree: 0, ...disk });
  onTestFinished(() => statfs.mockRestore());
  expect(diskCheck("/data").status).toBe(status);
});

test("a disk that cannot be measured fails the check", () => {
  expect(diskCheck("/no/such/folder")).toMatchObject({
    status: "fail",
    detail: expect.stringContaining("cannot measure"),
  });
});
