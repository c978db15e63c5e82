import fs from "node:fs";
import path from "node:path";
import { scratchDir } from "@warden/test-kit";
import { expect, onTestFinished, test, vi } from "vitest";
import { assertLocalFilesystem, unsafeKindInMounts } from "../src/filesystem.ts";

test.for([
  [0x6969n, "NFS"],
  [0xfe534d42n, "SMB"],
  [BigInt.asIntN(32, 0xff534d42n), "SMB (CIFS)"],
  [0x65735546n, "FUSE"],
])("filesystem type %s is refused as %s, also for a path that does not exist yet", ([type, kind]) => {
  const parent = scratchDir();
  const target = path.join(parent, "not", "yet");
  assertLocalFilesystem(target);
  const statfs = vi.spyOn(fs, "statfsSync").mockReturnValue({ type });
  onTestFinished(() => statfs.mockRestore());
  expect(() => assertLocalFilesystem(target)).toThrow(`${target} is on ${kind}, where file locks`);
  expect(statfs.mock.calls[0][0]).toBe(parent);
});

test("on macOS the nearest mount decides", () => {
  const mounts = `/dev/disk3s1s1 on / (apfs, sealed, local, read-only, journaled)
//me@nas/home on /Volumes/my share (smbfs, nodev, nosuid, mounted by me)
nas:/export on /net (nfs)
/dev/disk5 on /net/local (apfs, local)
me@host: on /mnt (macfuse, nodev)
`;
  const paths = ["/Users/me", "/Volumes/my share/w", "/net/w", "/network", "/net/local/w", "/mnt"];
  const kinds = paths.map((target) => unsafeKindInMounts(mounts, target) ?? "local");
  expect(kinds).toEqual(["local", "SMB", "NFS", "local", "local", "FUSE"]);
});
