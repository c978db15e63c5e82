import { QueryClientProvider } from "@tanstack/react-query";
import { HEADERS } from "@warden/protocol";
import { createRoot } from "react-dom/client";
import { client } from "./daemon/client.ts";
import { keepSessionKey } from "./daemon/keep-session-key.ts";
import { queryClient } from "./daemon/queries.ts";
import { App } from "./shell/app.tsx";
import { ignoreRepeatedClicks } from "./ui/single-clicks.ts";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/shell.css";
import "./styles/lists.css";
import "./styles/run.css";
import "./styles/output.css";
import "./styles/spend.css";

// A tab that was open through an upgrade asks for files that only the old daemon had.
addEventListener("vite:preloadError", () => client.skew && location.reload());

ignoreRepeatedClicks();
void keepSessionKey(location.href).finally(() => {
  if (location.search.includes(HEADERS.sessionKey)) history.replaceState(null, "", location.pathname);
  createRoot(document.getElementById("root") as HTMLElement).render(
    <QueryClientProvider client={queryClient}>
      <App />
    </QueryClientProvider>,
  );
});
