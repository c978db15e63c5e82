import { plainText } from "@warden/base";
import { type Field, hasValue } from "@warden/presentation";
import type { ReactNode } from "react";

interface TitledProps {
  title: string;
  /** Beside the title. */
  aside?: ReactNode;
  children?: ReactNode;
}

export function Page({ title, lead, aside, children }: TitledProps & { lead?: ReactNode }): ReactNode {
  return (
    <>
      <title>{`${title} · warden`}</title>
      <div className="page-head">
        <div>
          <h1>{title}</h1>
          {lead && <div className="lead">{lead}</div>}
        </div>
        {aside}
      </div>
      {children}
    </>
  );
}

export function Card({ title, aside, children }: TitledProps): ReactNode {
  return (
    <section className="card">
      <div className="card-head">
        <h2>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  );
}

export function Fields({ fields }: { fields: Field[] }): ReactNode {
  return (
    <dl className="fields">
      {fields.filter(hasValue).map(([name, value, tone]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd className={tone && `toned ${tone}`}>{plainText(String(value))}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Stat({
  label,
  tone,
  children,
}: {
  label: string;
  tone?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="stat">
      <dt>{label}</dt>
      <dd className={tone && `toned ${tone}`}>{children}</dd>
    </div>
  );
}

export function Meter({ label, used, limit }: { label: string; used: number; limit: number }): ReactNode {
  return (
    <meter
      aria-label={label}
      className={used >= limit ? "red" : used >= 0.8 * limit ? "yellow" : "cyan"}
      value={used}
      max={limit}
    />
  );
}
