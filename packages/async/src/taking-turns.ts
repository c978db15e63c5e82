export type InTurn = <Result>(key: string, work: () => Promise<Result>) => Promise<Result>;

/** Work with one key is done in order, one at a time. */
export function takingTurns(): InTurn {
  const turns = new Map<string, Promise<unknown>>();
  return (key, work) => {
    const result = (turns.get(key) ?? Promise.resolve()).then(work);
    const turn = result
      .catch(() => {})
      .then(() => {
        if (turns.get(key) === turn) turns.delete(key);
      });
    turns.set(key, turn);
    return result;
  };
}
