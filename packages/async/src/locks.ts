export type WithLock = <Result>(key: string, work: () => Promise<Result>) => Promise<Result>;

/** Gives a function that holds a lock for each key while it works. Callers get the lock in the order in which they asked. */
export function createLocks(): WithLock {
  const locks = new Map<string, Promise<unknown>>();
  return (key, work) => {
    const result = (locks.get(key) ?? Promise.resolve()).then(work);
    const held = result
      .catch(() => {})
      .then(() => {
        if (locks.get(key) === held) locks.delete(key);
      });
    locks.set(key, held);
    return result;
  };
}
