import { countOf, visibleText } from "@warden/base";
import { MessageSquare } from "lucide-react";
import { memo, type ReactNode } from "react";
import { useComments } from "./comments.ts";
import { Counts } from "./file-diff.tsx";
import type { FilePatch } from "./patches.ts";

interface Props {
  files: FilePatch[];
  changeId?: string;
  onChoose(path: string): void;
}

export function FileList({ files, changeId, onChoose }: Props): ReactNode {
  const counts = new Map<string, number>();
  for (const { path } of useComments(changeId)) counts.set(path, (counts.get(path) ?? 0) + 1);
  return (
    <ul>
      {files.map((file) => (
        <Entry key={file.path} file={file} comments={counts.get(file.path)} onChoose={onChoose} />
      ))}
    </ul>
  );
}

const Entry = memo(function Entry({
  file,
  comments,
  onChoose,
}: {
  file: FilePatch;
  comments?: number;
  onChoose: Props["onChoose"];
}): ReactNode {
  const path = visibleText(file.path);
  const cut = path.lastIndexOf("/") + 1;
  return (
    <li>
      <button type="button" title={path} onClick={() => onChoose(file.path)}>
        <span className="file-name">
          {path.slice(cut)} <span className="remark">{path.slice(0, cut)}</span>
        </span>
        {comments && (
          <span className="pill cyan" role="img" aria-label={countOf(comments, "comment")}>
            <MessageSquare />
            {comments}
          </span>
        )}
        <Counts {...file} />
      </button>
    </li>
  );
});
