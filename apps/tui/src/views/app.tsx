import { useStdin } from "ink";
import { type ReactNode, useEffect, useReducer, useSyncExternalStore } from "react";
import { press } from "../keys/press.ts";
import type { Dashboard } from "../model/dashboard.ts";
import { isTooSmall, layoutOf, SMALLEST } from "../model/layout.ts";
import { isPage } from "../model/state.ts";
import { Pane } from "../pane/pane.tsx";
import type { Canvas } from "../terminal/canvas.ts";
import { readKeys } from "../terminal/read-keys.ts";
import { span } from "../text/line.ts";
import { rowsOf } from "../text/paragraph.ts";
import { Footer } from "./footer.tsx";
import { Header } from "./header.tsx";
import { Area, Lines } from "./lines.tsx";
import { List } from "./list.tsx";
import { Page } from "./page.tsx";

export function App({ dashboard, canvas }: { dashboard: Dashboard; canvas: Canvas }): ReactNode {
  const state = useSyncExternalStore(dashboard.subscribe, dashboard.getSnapshot);
  const { stdin } = useStdin();
  useEffect(() => readKeys(stdin, (key) => press(dashboard, key)), [stdin, dashboard]);
  useClock();

  const { size, mode, selected } = state;
  const { columns } = size;
  const at = (row: number, column: number, content: ReactNode): ReactNode => (
    <Area value={{ canvas, row, column }}>{content}</Area>
  );
  if (isTooSmall(size)) {
    const text = `warden needs ${SMALLEST.columns}x${SMALLEST.rows} or more`;
    return at(0, 0, <Lines lines={rowsOf({ text }, columns)} {...size} />);
  }
  const { banner, prompt, body, list, pane, isSideBySide } = layoutOf(state);
  const top = 1 + banner.length;
  const [paneRow, paneColumn] = isSideBySide ? [top, list.columns + 1] : [top + list.rows, 0];
  const divider = Array.from({ length: isSideBySide ? body.rows : 0 }, (_, row) => [
    span(row === 0 ? "┌" : "│", "dim"),
  ]);
  return (
    <>
      {at(0, 0, <Header state={state} />)}
      {at(1, 0, <Lines lines={banner} columns={columns} />)}
      {isPage(mode) ? (
        at(top, 0, <Page dashboard={dashboard} state={state} size={body} />)
      ) : (
        <>
          {at(top, 0, <List state={state} size={list} />)}
          {at(top, list.columns, <Lines lines={divider} columns={1} />)}
          {selected &&
            at(paneRow, paneColumn, <Pane dashboard={dashboard} state={state} row={selected} size={pane} />)}
        </>
      )}
      {at(
        top + body.rows,
        0,
        <Lines lines={prompt} columns={columns} rows={size.rows - 1 - top - body.rows} />,
      )}
      {at(size.rows - 1, 0, <Footer state={state} />)}
    </>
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
