export interface ProviderAnswer {
  status: number;
  /** It is to a request of the agent's own. */
  isOwn: boolean;
}

/** What the gateway has seen of the requests to a model, since the agent's present process started. */
export class ModelTraffic {
  /** Gives the answers that are not yet noted, where the gateway is another process. */
  unread: () => Iterable<ProviderAnswer> = () => [];
  #lastStatus: number | null = null;
  #hasBeenAnswered = false;

  /** The provider's answer to the latest of the agent's own requests. Null if there has been none. */
  get lastStatus(): number | null {
    this.#catchUp();
    return this.#lastStatus;
  }

  get hasBeenAnswered(): boolean {
    this.#catchUp();
    return this.#hasBeenAnswered;
  }

  note({ status, isOwn }: ProviderAnswer): void {
    if (isOwn) this.#lastStatus = status;
    this.#hasBeenAnswered ||= status < 300;
  }

  startProcess(): void {
    this.#catchUp();
    this.#lastStatus = null;
    this.#hasBeenAnswered = false;
  }

  #catchUp(): void {
    for (const answer of this.unread()) this.note(answer);
  }
}
