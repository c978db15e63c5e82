import { useQuery } from "@tanstack/react-query";
import { countOf, visibleText } from "@warden/base";
import { type ChangedFile, isSettled, type ReplyOf, type Run } from "@warden/protocol";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { client } from "../daemon/client.ts";
import { Empty, Loaded } from "../ui/states.tsx";
import { linesOf, patchesOf } from "./patches.ts";

const REFRESH_MS = 5000;
const FILES_UNFOLDED = 20;
const LINES_AT_ONCE = 500;

export function DiffTab({ run: { id, state } }: { run: Run }): ReactNode {
  const reply = useQuery({
    queryKey: ["diff", id, isSettled(state)],
    queryFn: ({ signal }) => client.call("diff", { id, query: { json: true }, signal }),
    refetchInterval: !isSettled(state) && REFRESH_MS,
    placeholderData: (earlier) => earlier,
  });
  return (
    <Loaded reply={reply} what="the diff">
      {(diff) => <Changes {...diff} />}
    </Loaded>
  );
}

function Changes({ id, files, patch, truncated }: ReplyOf<"diff">): ReactNode {
  const patches = useMemo(() => patchesOf(patch ?? ""), [patch]);
  if (files.length === 0)
    return <Empty title="No changes">What the run changes from its base appears here.</Empty>;
  const sum = (side: "added" | "deleted"): number =>
    files.reduce((total, file) => total + (file[side] ?? 0), 0);
  return (
    <>
      <p className="remark">
        {countOf(files.length, "file")} changed <Counts added={sum("added")} deleted={sum("deleted")} />
      </p>
      {truncated && (
        <p className="callout yellow">
          This diff is too large to show whole. <code>warden diff {id}</code> has all of it.
        </p>
      )}
      {files.map((file, index) => (
        <File key={file.path} file={file} patch={patches[index] ?? ""} isUnfolded={index < FILES_UNFOLDED} />
      ))}
    </>
  );
}

function File({
  file,
  patch,
  isUnfolded,
}: {
  file: ChangedFile;
  patch: string;
  isUnfolded: boolean;
}): ReactNode {
  const [isOpen, setOpen] = useState(isUnfolded);
  const { path, renamed_from, added, deleted } = file;
  return (
    <details
      className="fold diff"
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        <ChevronRight />
        <code>{visibleText(renamed_from ? `${renamed_from} → ${path}` : path)}</code>
        {added === null ? (
          <span className="pill dim">binary</span>
        ) : (
          <Counts added={added} deleted={deleted ?? 0} />
        )}
      </summary>
      {isOpen && <Lines patch={patch} />}
    </details>
  );
}

function Lines({ patch }: { patch: string }): ReactNode {
  const [shown, setShown] = useState(LINES_AT_ONCE);
  const lines = useMemo(() => linesOf(patch), [patch]);
  if (lines.length === 0)
    return <pre>{visibleText(patch.slice(patch.indexOf("\n") + 1)) || "Not shown."}</pre>;
  return (
    <>
      <table>
        <tbody>
          {lines.slice(0, shown).map(({ row, kind, before, after, text }) => (
            <tr key={row} className={kind}>
              <td>{before}</td>
              <td>{after}</td>
              <td>{visibleText(text)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {lines.length > shown && (
        <button type="button" onClick={() => setShown(shown * 4)}>
          Show more of its {lines.length} lines
        </button>
      )}
    </>
  );
}

function Counts({ added, deleted }: { added: number; deleted: number }): ReactNode {
  return (
    <span className="counts">
      <span className="toned green">+{added}</span> <span className="toned red">−{deleted}</span>
    </span>
  );
}
