// The on-disk format, for @warden/integrity alone.
export { buildIndex, metaOf } from "./collection/create.ts";
export { behindFinding, storeFindings } from "./collection/open-all.ts";
export { finding, isEnvironmental, StoreDamage, toStoreError } from "./damage.ts";
export { isFolder, realDisk, replaceFile, withFile, writeSynced } from "./disk.ts";
export {
  BEFORE_FIRST_LINE,
  baseChange,
  bytesOf,
  type Change,
  encodeCommit,
  type FeedItem,
  type Line,
  type Needs,
  newWriter,
  type Position,
  type StoredLine,
  unsealHeader,
} from "./format/line.ts";
export {
  FIRST_COLLECTIONS,
  inspectStore,
  MANIFEST_FILE,
  RUN_COLLECTIONS,
  type StoreState,
  writeManifest,
} from "./format/manifest.ts";
export { META_FILE, type Meta, readMeta, writeMeta } from "./format/meta.ts";
export { readSmallFile, seal, unseal } from "./format/sealed.ts";
export type { Head } from "./level/head.ts";
export { INDEX_FOLDER, IndexFiles } from "./level/index-files.ts";
export { IndexView } from "./level/index-view.ts";
export { idOf } from "./level/postings.ts";
export { idPostingOf, type Stamp, stampIn } from "./level/stamp.ts";
export { describeMissing, type Scan, scanLog } from "./log/scan.ts";
export { trimLog } from "./log/segment-writer.ts";
export { listSegments, readLog, segmentName } from "./log/segments.ts";
export { feedRecords } from "./runs/feed.ts";
