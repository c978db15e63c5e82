export { endServer } from "./end-server.ts";
export { findServer } from "./find-server.ts";
export { isWedged, removeDeadPanes } from "./from-outside.ts";
export { PANE_VARIABLES, SENTINEL_MARK } from "./options.ts";
export { PaneDriver } from "./pane-driver.ts";
export type { Pane } from "./panes.ts";
export { probeTmux } from "./probe.ts";
export { Tmux } from "./tmux.ts";
