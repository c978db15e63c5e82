import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { client } from "../daemon/client.ts";
import { toastProblem } from "../ui/toasts.tsx";

/** A browser may ask where to save the file before it reads it. */
const KEPT_MS = 5 * 60_000;

/** A plain link could not send the session's key. */
export function DownloadOutput({ id }: { id: string }): ReactNode {
  const { mutate, isPending } = useMutation({ mutationFn: download, onError: toastProblem });
  return (
    <button type="button" className="link" aria-busy={isPending} onClick={() => isPending || mutate(id)}>
      Download all of it
    </button>
  );
}

async function download(id: string): Promise<void> {
  // The browser can move a blob to its disk, so a long log need not fit in the page's memory.
  const parts: Blob[] = [];
  for await (const chunk of (await client.open("logs", { id })).body) parts.push(new Blob([chunk.slice()]));
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: `${id}.log` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
