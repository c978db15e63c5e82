import { Box, useStdin } from "ink";
import { type ReactNode, useEffect, useReducer, useSyncExternalStore } from "react";
import { press } from "../keys/press.ts";
import type { Dashboard } from "../model/dashboard.ts";
import { isTooSmall, layoutOf, SMALLEST } from "../model/layout.ts";
import { isPage } from "../model/state.ts";
import { Pane } from "../pane/pane.tsx";
import { readKeys } from "../terminal/read-keys.ts";
import { span } from "../text/line.ts";
import { rowsOf } from "../text/paragraph.ts";
import { Footer } from "./footer.tsx";
import { Header } from "./header.tsx";
import { Lines } from "./lines.tsx";
import { List } from "./list.tsx";
import { Page } from "./page.tsx";

export function App({ dashboard }: { dashboard: Dashboard }): ReactNode {
  const state = useSyncExternalStore(dashboard.subscribe, dashboard.getSnapshot);
  const { stdin } = useStdin();
  useEffect(() => readKeys(stdin, (key) => press(dashboard, key)), [stdin, dashboard]);
  useClock();

  const { size, mode, selected } = state;
  const { columns } = size;
  if (isTooSmall(size)) {
    const text = `warden needs ${SMALLEST.columns}x${SMALLEST.rows} or more`;
    return <Lines lines={rowsOf({ text }, columns)} {...size} />;
  }
  const { banner, prompt, body, list, pane, isSideBySide } = layoutOf(state);
  return (
    <Box flexDirection="column" width={columns}>
      <Header state={state} />
      <Lines lines={banner} columns={columns} />
      {isPage(mode) ? (
        <Page dashboard={dashboard} state={state} size={body} />
      ) : (
        <Box flexDirection={isSideBySide ? "row" : "column"} height={body.rows}>
          <List state={state} size={list} />
          {isSideBySide && (
            <Lines
              lines={Array.from({ length: body.rows }, (_, row) => [span(row === 0 ? "┌" : "│", "dim")])}
              columns={1}
            />
          )}
          {selected && <Pane dashboard={dashboard} state={state} row={selected} size={pane} />}
        </Box>
      )}
      <Lines lines={prompt} columns={columns} />
      <Footer state={state} />
    </Box>
  );
}

/** Run times and ages move on with no word from the daemon. */
function useClock(): void {
  const [, tick] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    const timer = setInterval(tick, 1000);
    return () => clearInterval(timer);
  }, []);
}
