/** The gateway passes on no header whose name starts with `x-warden-`. */
export const SESSION_HEADER = "x-warden-session";

export interface Redirect {
  /** A provider's base URL, and that of its route. */
  from: string;
  to: string;
  /** They tell apart two providers at one address. */
  placeholders: string[];
}

/**
 * Pi chooses an API's features by its base URL, so that stays as it is. The extension changes the address of each
 * request only as it leaves.
 */
export function gatewayExtension(redirects: Redirect[]): string {
  const longestFirst = redirects.toSorted((a, b) => b.from.length - a.from.length);
  return `// Sends Pi's requests to its providers through this run's gateway.
const REDIRECTS = ${JSON.stringify(longestFirst)};
const state = (globalThis[Symbol.for("warden.gateway")] ??= { isInstalled: false, session: null });

function redirect(address, given) {
  const url = String(address).replace(/^ws/, "http");
  const matching = REDIRECTS.filter(({ from }) => url.startsWith(from) && /^([/?]|$)/.test(url.slice(from.length)));
  if (matching.length === 0) return null;
  const headers = new Headers(given);
  const values = [...headers.values()].map((value) => value.replace(/^bearer +/i, ""));
  const { from, to } = matching.find(({ placeholders }) => placeholders.some((each) => values.includes(each))) ?? matching[0];
  if (state.session) headers.set("${SESSION_HEADER}", state.session);
  return { url: to + url.slice(from.length), headers };
}

function install() {
  const { fetch, WebSocket } = globalThis;
  globalThis.fetch = (input, init) => {
    const next = redirect(input.url ?? input, init?.headers ?? input.headers);
    if (!next) return fetch(input, init);
    return fetch(input.url ? new Request(next.url, input) : next.url, { ...init, headers: next.headers });
  };
  globalThis.WebSocket = class extends WebSocket {
    constructor(url, options) {
      const next = options?.headers && redirect(url, options.headers);
      if (next) super(next.url.replace(/^http/, "ws"), { ...options, headers: Object.fromEntries(next.headers) });
      else super(url, options);
    }
  };
}

export default (pi) => {
  if (!state.isInstalled) install();
  state.isInstalled = true;
  pi.on("session_start", (_, context) => {
    state.session = context.sessionManager.getSessionId();
  });
};
`;
}
