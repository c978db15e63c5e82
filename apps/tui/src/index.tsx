import { constants } from "node:os";
import { PassThrough } from "node:stream";
import { toWardenError } from "@warden/base";
import { render } from "ink";
import { Dashboard, type Departure, type Link } from "./model/dashboard.ts";
import { Canvas } from "./terminal/canvas.ts";
import { Screen } from "./terminal/screen.ts";
import { App } from "./views/app.tsx";

const FATAL_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

/** Takes over this process's terminal until the operator quits. */
export async function runDashboard(link: Link): Promise<void> {
  const screen = new Screen(process.stdin, process.stdout);
  const dashboard = new Dashboard(link, screen);
  // An uncaught error reaches `exit` before it is printed, so it is printed where it can be read.
  process.on("exit", screen.leave);
  for (const name of FATAL_SIGNALS) process.on(name, () => process.exit(128 + constants.signals[name]));
  process.stdin.on("error", () => process.exit(1)).on("end", () => process.exit(1));
  process.stdout.on("resize", () => repaint(screen, dashboard));

  const disconnect = dashboard.connect();
  try {
    for (
      let errand = await show(screen, dashboard);
      errand !== "quit";
      errand = await show(screen, dashboard)
    ) {
      if (errand === "repaint") continue;
      await errand().catch((error: unknown) => dashboard.complain(toWardenError(error)));
    }
  } finally {
    disconnect();
  }
}

async function show(screen: Screen, dashboard: Dashboard): Promise<Departure> {
  screen.enter();
  repaint(screen, dashboard);
  // Ink only runs the components. They draw on the canvas, and its own frames are empty.
  const stdout = Object.assign(new PassThrough().resume(), {
    columns: 1,
    rows: 1,
  }) as unknown as NodeJS.WriteStream;
  const canvas = new Canvas((frame) => screen.write(frame));
  const app = render(<App dashboard={dashboard} canvas={canvas} />, {
    stdout,
    debug: true,
    patchConsole: false,
  });
  try {
    return await Promise.race([dashboard.departure(), app.waitUntilExit().then(() => "quit" as const)]);
  } finally {
    screen.leave();
    app.unmount();
  }
}

function repaint(screen: Screen, dashboard: Dashboard): void {
  screen.forget();
  dashboard.set({ size: { columns: screen.columns, rows: screen.rows } });
}
