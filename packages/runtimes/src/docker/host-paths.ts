import path from "node:path";
import { isWithin, readIfPresent } from "@warden/files";
import { type Engine, nullIfMissing } from "./engine.ts";

/** Where the engine's machine has the daemon's files. */
export class HostPaths {
  private constructor(
    /** The deepest first. */
    private readonly folders: [ours: string, theirs: string][],
    /** The daemon is in a container of this engine, so what is not mounted into it exists nowhere else. */
    readonly isContained: boolean,
  ) {}

  static async find(engine: Engine, configured: Record<string, string>): Promise<HostPaths> {
    // Docker mounts each container's /etc/hostname from a folder that is named by its id.
    const id = /\/([0-9a-f]{64})\/hostname \/etc\/hostname /.exec(
      readIfPresent("/proc/self/mountinfo") ?? "",
    )?.[1];
    const own = id
      ? await engine.ask((docker) => docker.getContainer(id).inspect()).catch(nullIfMissing)
      : null;
    const mounted = (own?.Mounts ?? [])
      .filter(({ Source }) => Source)
      .map(({ Destination, Source }) => [Destination, Source]);
    const folders = Object.entries<string>({ ...Object.fromEntries(mounted), ...configured });
    return new HostPaths(
      folders.sort(([a], [b]) => b.length - a.length),
      own !== null,
    );
  }

  /** Null if the engine cannot have it. */
  of(file: string): string | null {
    const [ours, theirs] = this.folders.find(([folder]) => isWithin(folder, file)) ?? [];
    if (ours !== undefined && theirs !== undefined) return path.join(theirs, path.relative(ours, file));
    return this.isContained && file !== "/dev/null" ? null : file;
  }
}
