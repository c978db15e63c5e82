import type { AnyMessage, ClientConnection, RequestPermissionResponse } from "@agentclientprotocol/sdk";
import { asFields, type Fields } from "../common/fields.ts";
import type { Link } from "../harness.ts";

export interface ClientHandlers {
  update(params: Fields): void;
  /** `withdrawn` aborts if the agent takes the request back. */
  requestPermission(params: Fields, withdrawn: AbortSignal): Promise<RequestPermissionResponse>;
}

/** Joins the SDK to the runner's lines. The SDK answers "method not found" to any request that has no handler here. */
export class Connection {
  readonly opened: Promise<ClientConnection>;
  #incoming: ReadableStreamDefaultController<AnyMessage> | null = null;

  constructor(link: Pick<Link, "send">, handlers: ClientHandlers) {
    const readable = new ReadableStream<AnyMessage>({
      start: (controller) => {
        this.#incoming = controller;
      },
      cancel: () => {
        this.#incoming = null;
      },
    });
    const writable = new WritableStream<AnyMessage>({ write: (message) => void link.send(message) });
    // The SDK and its schemas are large, and only an ACP run needs them.
    this.opened = import("@agentclientprotocol/sdk").then(({ client }) =>
      client({ name: "warden" })
        .onNotification("session/update", asFields, ({ params }) => handlers.update(params))
        .onRequest("session/request_permission", asFields, ({ params, signal }) =>
          handlers.requestPermission(params, signal),
        )
        .connect({ readable, writable }),
    );
  }

  /** Other JSON, such as a line of a log, is passed over. */
  read(message: unknown): void {
    if (asFields(message).jsonrpc === "2.0") this.#incoming?.enqueue(message as AnyMessage);
  }

  /** Resolves once the SDK has handled every line, and has failed the requests that are still open. */
  async close(): Promise<void> {
    this.#incoming?.close();
    this.#incoming = null;
    await this.opened.then(({ closed }) => closed).catch(() => {});
  }
}
