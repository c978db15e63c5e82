export { findServer } from "./find-server.ts";
export type { Pane } from "./panes.ts";
export { Tmux } from "./tmux.ts";
