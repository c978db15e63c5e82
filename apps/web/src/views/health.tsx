import { ago, type Tone } from "@warden/presentation";
import type { HealthCheck } from "@warden/protocol";
import type { ReactNode } from "react";
import { useReply } from "../daemon/queries.ts";
import { useSession } from "../daemon/session.tsx";
import { Card, Fields, Page } from "../ui/page.tsx";
import { Loaded, NextStep, Words } from "../ui/states.tsx";
import { useTick } from "../ui/use-browser.ts";

const REPORT_LIFE_MS = 15_000;
const TONES: Record<HealthCheck["status"], Tone> = { ok: "green", warn: "yellow", fail: "red" };

export function HealthView(): ReactNode {
  useTick();
  const { connection, problem } = useSession();
  const health = useReply("health");
  // An old report would vouch for a daemon that is gone. One that is frozen gives no error: it only never answers.
  const error = health.error ?? (connection === "degraded" ? null : problem);
  const isCurrent = !error && Date.now() - health.dataUpdatedAt < REPORT_LIFE_MS;
  const daemon = useReply("daemon").data;
  const damage = useReply("storeHealth", { enabled: connection === "degraded" }).data?.failures ?? [];

  return (
    <Page
      title="Health"
      lead={
        <>
          <code>warden doctor</code> runs these checks too, also when the daemon is down.
        </>
      }
    >
      <Loaded reply={{ error, data: isCurrent ? health.data : undefined }} what="the health report">
        {({ checks, tmux }) => (
          <>
            <ul className="checks">
              {checks.map((check) => (
                <Check key={check.name} {...check} />
              ))}
              {connection === "degraded" &&
                damage.map(({ code, file, offset, message, command }) => (
                  <Check
                    key={`${code} ${file} ${offset}`}
                    name={code}
                    status="fail"
                    detail={
                      file === null
                        ? message
                        : `${message} (\`${file}\`${offset === null ? "" : `, at byte ${offset}`})`
                    }
                    next_step={command && `\`${command}\``}
                  />
                ))}
            </ul>
            <div className="cards">
              {daemon && (
                <Card title="Daemon">
                  <Fields
                    fields={[
                      ["version", daemon.version],
                      ["pid", daemon.pid],
                      ["started", ago(daemon.started_at)],
                      ["data", daemon.data_dir],
                    ]}
                  />
                </Card>
              )}
              <Card title="tmux">
                <Fields
                  fields={[
                    ["version", tmux.version],
                    ["server pid", tmux.server_pid],
                    ["panes", `${tmux.seen ?? "unknown"} seen, ${tmux.expected ?? "unknown"} expected`],
                    ["socket", tmux.socket],
                  ]}
                />
              </Card>
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Check({ name, status, detail, next_step }: HealthCheck): ReactNode {
  return (
    <li>
      <span className={`pill ${TONES[status]}`}>{status}</span>
      <strong>{name}</strong>
      <div>
        <p>
          <Words>{detail}</Words>
        </p>
        <NextStep>{next_step}</NextStep>
      </div>
    </li>
  );
}
