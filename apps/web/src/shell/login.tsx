import { useMutation } from "@tanstack/react-query";
import { isWardenError, WardenError } from "@warden/base";
import { type ReactNode, useEffect } from "react";
import { Link } from "wouter";
import { clientWith } from "../daemon/client.ts";
import { keepSessionKey } from "../daemon/keep-session-key.ts";
import icon from "../icon.svg";
import { onSubmit } from "../ui/controls.tsx";
import { Page } from "../ui/page.tsx";
import { Problem } from "../ui/states.tsx";
import { forgetDrafts } from "../ui/use-draft.ts";

const BAD_LINK = new WardenError(
  "unauthorized",
  "this link has been used, or has expired",
  "run `warden web` for a new one",
);
const BAD_TOKEN = new WardenError(
  "unauthorized",
  "this token is not valid",
  "paste all of one that `warden token add NAME` printed",
);

export function Login({ hasBadLink, hasWayBack }: { hasBadLink: boolean; hasWayBack?: boolean }): ReactNode {
  const { mutate, error, isPending } = useMutation({ mutationFn: logIn });
  // Whoever logs in next may be someone else.
  useEffect(forgetDrafts, []);
  return (
    <main className="gate">
      <img src={icon} alt="" />
      <Page
        title="Log in to warden"
        lead={
          <>
            Run <code>warden web</code> where the daemon is, and open the link that it prints.
          </>
        }
      >
        <Problem error={error ?? (hasBadLink && BAD_LINK)} />
        <form className="card stack" onSubmit={onSubmit(({ token = "" }) => mutate(token.trim()))}>
          <label className="field">
            Or paste a token
            <input name="token" type="password" autoComplete="off" placeholder="wdn_…" required />
          </label>
          <button type="submit" className="primary" aria-busy={isPending}>
            Log in
          </button>
        </form>
        {hasWayBack && <Link href="/">Back to the fleet</Link>}
      </Page>
    </main>
  );
}

/** The token only makes a link, and is not kept. */
async function logIn(token: string): Promise<void> {
  if (!/^[!-~]+$/.test(token)) throw BAD_TOKEN;
  const { path } = await clientWith({ authorization: `Bearer ${token}` })
    .call("addLoginLink", { body: {} })
    .catch((error) => {
      throw isWardenError(error, "unauthorized") ? BAD_TOKEN : error;
    });
  await keepSessionKey((await fetch(path)).url);
  if (location.pathname === "/login") location.replace("/");
  else location.reload();
}
