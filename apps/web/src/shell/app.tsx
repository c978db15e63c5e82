import { useQuery } from "@tanstack/react-query";
import { isWardenError } from "@warden/base";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { Link, Redirect, Route, Switch, useLocation, useSearch } from "wouter";
import { ComparePage } from "../change/compare-page.tsx";
import { client } from "../daemon/client.ts";
import { SessionProvider } from "../daemon/session.tsx";
import { ReviewPage } from "../review/review-page.tsx";
import { RunPage } from "../run/run-page.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Loading, Problem } from "../ui/states.tsx";
import { NewRun } from "../views/new-run.tsx";
import { Layout } from "./layout.tsx";
import { Login } from "./login.tsx";
import { viewsFor } from "./views.ts";

const PlanPage = lazy(async () => ({ default: (await import("../plan/plan-page.tsx")).PlanPage }));

export function App(): ReactNode {
  const [path] = useLocation();
  // The daemon sends the page for a link only if it did not take the link.
  const hasBadLink = new URLSearchParams(useSearch()).has("code");
  const { data: me, error } = useQuery({
    queryKey: ["me"],
    queryFn: () => client.call("whoami"),
    staleTime: "static",
    refetchInterval: ({ state }) => isWardenError(state.error, "daemon_unreachable") && 1000,
  });
  // A read that is tried again has no error for the moment, which must not empty the form.
  const [failure, setFailure] = useState(error);
  if (error && error !== failure) setFailure(error);

  if (!me && isWardenError(failure, "unauthorized")) return <Login hasBadLink={hasBadLink} />;
  if (!me) {
    return (
      <main className="gate">
        <Page title="Cockpit">{failure ? <Problem error={failure} /> : <Loading what="the cockpit" />}</Page>
      </main>
    );
  }
  if (path === "/login")
    return hasBadLink || me.kind === "visitor" ? (
      <Login hasBadLink={hasBadLink} hasWayBack />
    ) : (
      <Redirect to="/" replace />
    );

  const isVisitor = me.kind === "visitor";
  if (path === "/" && isVisitor) return <Redirect to="/fleet" replace />;

  return (
    <SessionProvider me={me}>
      <Layout>
        <Switch>
          {viewsFor(me).map(({ path, View }) => (
            <Route key={path} path={path} component={View} />
          ))}
          {!me.read_only && <Route path="/new" component={NewRun} />}
          {!isVisitor && (
            <Route path="/changes/:id">{({ id }) => <ReviewPage key={id} reference={id} />}</Route>
          )}
          {!isVisitor && <Route path="/compare" component={ComparePage} />}
          {!isVisitor && (
            <Route path="/plans/:id">
              {({ id }) => (
                <Suspense fallback={<Loading what="the plan" />}>
                  <PlanPage key={id} reference={id} />
                </Suspense>
              )}
            </Route>
          )}
          <Route path="/runs/:id/:tab?">
            {({ id, tab }) => <RunPage key={id} reference={id} tab={tab} />}
          </Route>
          <Route>
            <Page title="Not here">
              <Empty title="There is no such view, or it is not open to you">
                Go to <Link href="/">the first page</Link>, or get a link with more access from{" "}
                <code>warden web</code>.
              </Empty>
            </Page>
          </Route>
        </Switch>
      </Layout>
    </SessionProvider>
  );
}
