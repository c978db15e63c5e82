import fs from "node:fs";
import path from "node:path";
import { WardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { isWithin } from "@warden/files";
import { type Bind, INSIDE, type Mount } from "@warden/run-folder";

/** A sandbox has its own of each, so a folder that holds one is mounted piece by piece. */
const OWN = ["/proc", "/dev", "/sys", "/run", "/tmp", INSIDE.clone, path.dirname(INSIDE.home)];

/** What sandboxes are shown of this machine. */
export class View {
  private readonly secrets: string[];

  constructor(
    dataDir: DataDir,
    private readonly readOnly: string[],
    engineSockets: string[],
  ) {
    const usersTmux = `/tmp/tmux-${process.getuid?.()}`;
    this.secrets = [dataDir.root, dataDir.sockets, usersTmux, ...engineSockets];
  }

  /** `system` is what the runtime adds to `sandbox.read_only`. */
  sees(file: string, system: string[] = []): boolean {
    const real = realPathOf(file);
    if (real === null || !path.isAbsolute(file)) return false;
    const roots = [...system, ...this.readOnly].flatMap((root) => [root, realPathOf(root) ?? root]);
    const isShown = (each: string): boolean => roots.some((root) => isWithin(root, each));
    return isShown(file) && isShown(real) && !this.isSecret(real);
  }

  assertWhole(): void {
    const missing = this.readOnly.find((folder) => !fs.existsSync(folder));
    if (missing === undefined) return;
    throw new WardenError(
      "runtime_unavailable",
      `sandbox.read_only names ${missing}, which does not exist`,
      "make it, or take it out of config.yaml and restart the daemon",
    );
  }

  /** Those of `sandbox.read_only` and `others`, each at its own path. */
  readOnlyBinds(others: string[] = []): Bind[] {
    return [...new Set([...others, ...this.readOnly].map((each) => path.resolve(each)))]
      .flatMap((target) => (target === "/" || target === "/tmp" ? partsOf(target) : target))
      .flatMap((target) => {
        const source = realPathOf(target);
        return source === null || this.isSecret(source) ? [] : { kind: "read" as const, source, target };
      });
  }

  /** The binds, and a cover for whatever they would show of the data directory, a server's socket or the user's home. */
  covered(binds: Bind[], home: string): Mount[] {
    const covers = binds.flatMap(({ source, target }) =>
      [...this.secrets, home].flatMap((secret): Mount[] => {
        const real = realPathOf(secret);
        if (real === null || real === source || !isWithin(source, real)) return [];
        const at = path.join(target, path.relative(source, real));
        return [
          fs.statSync(real).isDirectory()
            ? { kind: "empty", target: at }
            : { kind: "read", source: "/dev/null", target: at },
        ];
      }),
    );
    // A folder that is mounted by name stays, though it be the home.
    const mounts = [...covers, ...binds];
    const pins = covers.flatMap(({ target }) => pinsAbove(target, mounts));
    return [...new Map([...pins, ...mounts].map((mount) => [mount.target, mount])).values()];
  }

  private isSecret(real: string): boolean {
    return this.secrets.some((secret) => isWithin(secret, real));
  }
}

export function realPathOf(file: string): string | null {
  try {
    return fs.realpathSync(file);
  } catch {
    return null;
  }
}

/**
 * Renaming a folder above a cover would carry off what is covered, and let the sandbox put its own in that place.
 * A mount point cannot be renamed, so each writable folder on the way becomes one.
 */
function pinsAbove(covered: string, mounts: Mount[]): Bind[] {
  const target = path.dirname(covered);
  if (target === covered) return [];
  const nearest = mounts
    .filter((mount) => isWithin(mount.target, target))
    .sort((a, b) => a.target.length - b.target.length)
    .at(-1);
  if (nearest?.kind !== "write" || nearest.target === target) return [];
  const source = path.join(nearest.source, path.relative(nearest.target, target));
  return [{ kind: "write", source, target }, ...pinsAbove(target, mounts)];
}

function partsOf(folder: string): string[] {
  return fs
    .readdirSync(folder)
    .map((name) => path.join(folder, name))
    .filter((part) => !OWN.includes(part));
}
