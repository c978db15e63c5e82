/** What the gateway has seen of the requests to a model, since the agent's present process started. */
export class ModelTraffic {
  /** The provider's answer to the latest of the agent's own. Null if there has been none. */
  lastStatus: number | null = null;
  hasBeenAnswered = false;

  note(status: number, isOwn: boolean): void {
    if (isOwn) this.lastStatus = status;
    this.hasBeenAnswered ||= status < 300;
  }

  startProcess(): void {
    this.lastStatus = null;
    this.hasBeenAnswered = false;
  }
}
