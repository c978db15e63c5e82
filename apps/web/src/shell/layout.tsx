import { bannerOf, chipOf, stalenessOf } from "@warden/client/portable";
import { inboxOf } from "@warden/presentation";
import { LogOut, Plus } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { Link, useLocation } from "wouter";
import { client } from "../daemon/client.ts";
import { useChanges, useSession } from "../daemon/session.tsx";
import icon from "../icon.svg";
import { NextStep, Words } from "../ui/states.tsx";
import { Toast, toastProblem } from "../ui/toasts.tsx";
import { useTick } from "../ui/use-browser.ts";
import { Shortcuts } from "./shortcuts.tsx";
import { viewsFor } from "./views.ts";

export function Layout({ children }: { children: ReactNode }): ReactNode {
  const session = useSession();
  const { me, connection } = session;
  const [location] = useLocation();
  const main = useRef<HTMLElement>(null);
  // A run's tabs are one page.
  const page = location.split("/", 3).join("/");
  const shown = useRef(page);

  useEffect(() => {
    if (shown.current === page) return;
    shown.current = page;
    scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [page]);

  const isVisitor = me.kind === "visitor";
  // A visitor gets no health report, so is not told that all is well.
  const chip = isVisitor && connection === "live" ? { text: "live ●", tone: "cyan" } : chipOf(session);

  return (
    <div className="shell">
      <header className="bar">
        <a className="skip" href="#main">
          Skip to the content
        </a>
        <Link href="/" className="brand">
          <img src={icon} alt="" />
          warden
        </Link>
        <nav aria-label="Views">
          {viewsFor(me).map(({ path, label, Icon }) => (
            <Link key={path} href={path} aria-current={path === location ? "page" : undefined}>
              <Icon />
              {label}
              {path === "/" && <Waiting />}
            </Link>
          ))}
        </nav>
        <span className={`pill chip ${chip.tone}`} role="status">
          {chip.text}
        </span>
        {me.read_only ? (
          <span className="pill dim">{isVisitor ? "public" : "read-only"}</span>
        ) : (
          <Link href="/new" className="button primary">
            <Plus />
            New run
          </Link>
        )}
        <Shortcuts />
        {isVisitor ? (
          <Link href="/login" className="button">
            Log in
          </Link>
        ) : (
          <button
            type="button"
            className="quiet"
            aria-label="Log out"
            title={`Log out ${me.actor}`}
            onClick={logOut}
          >
            <LogOut />
          </button>
        )}
      </header>
      <main id="main" ref={main} tabIndex={-1}>
        <Banner />
        {children}
        <Toast />
      </main>
    </div>
  );
}

function Waiting(): ReactNode {
  const { length } = inboxOf(useSession().fleet?.runs ?? [], useChanges().changes ?? []);
  if (length === 0) return null;
  return (
    <span className="count">
      {length}
      <span className="unseen"> waiting</span>
    </span>
  );
}

function Banner(): ReactNode {
  useTick();
  const session = useSession();
  const banner = bannerOf(session);
  const staleness = stalenessOf(session);
  if (!banner) return null;
  return (
    <div className={`callout banner ${banner.tone}`}>
      <div role="alert">
        <strong>
          <Words>{banner.text}</Words>
        </strong>
        {banner.detail && (
          <p>
            <Words>{banner.detail}</Words>
          </p>
        )}
        <NextStep>{banner.nextStep}</NextStep>
      </div>
      {staleness && <p className="next-step">Showing the {staleness}.</p>}
    </div>
  );
}

function logOut(): void {
  client.call("logOut").then(() => location.assign("/"), toastProblem);
}
