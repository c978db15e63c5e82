import type { UseQueryResult } from "@tanstack/react-query";
import { isWardenError, plainText, toWardenError } from "@warden/base";
import type { ReactNode } from "react";
import { useSession } from "../daemon/session.tsx";

/** warden's own wording, in which backticks mark what to type. */
export function Words({ children }: { children: string }): ReactNode {
  return plainText(children)
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}

export function NextStep({ children }: { children: string | null }): ReactNode {
  return (
    children && (
      <p className="next-step">
        Next step: <Words>{children}</Words>
      </p>
    )
  );
}

export function Problem({ error }: { error: unknown }): ReactNode {
  if (!error) return null;
  const { message, nextStep } = toWardenError(error);
  return (
    <div className="callout red" role="alert">
      <strong>
        <Words>{message}</Words>
      </strong>
      <NextStep>{nextStep}</NextStep>
    </div>
  );
}

/** For a view that cannot be read. What the banner says already is not said twice. */
export function ReadProblem({ error }: { error: unknown }): ReactNode {
  const { problem } = useSession();
  if (!problem || !isWardenError(error, problem.code)) return <Problem error={error} />;
  return <p className="remark">This cannot be brought up to date until the problem above is solved.</p>;
}

export function Empty({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}

export function Loading({ what }: { what: string }): ReactNode {
  return (
    <div className="empty loading" role="status">
      <strong>Loading {what}…</strong>
      <p>
        If this takes long, run <code>warden doctor</code>.
      </p>
    </div>
  );
}

interface LoadedProps<Data> {
  reply: Pick<UseQueryResult<Data>, "data" | "error">;
  what: string;
  children(data: Data): ReactNode;
}

export function Loaded<Data>({ reply: { data, error }, what, children }: LoadedProps<Data>): ReactNode {
  return (
    <>
      <ReadProblem error={error} />
      {data === undefined ? !error && <Loading what={what} /> : children(data)}
    </>
  );
}
