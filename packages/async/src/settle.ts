/** Like `Promise.all`, but waits for all before it throws, so that nothing is still at work during the clean-up. */
export async function settle<Tasks extends readonly unknown[] | []>(
  tasks: Tasks,
): Promise<{ -readonly [Index in keyof Tasks]: Awaited<Tasks[Index]> }> {
  await Promise.allSettled(tasks);
  return Promise.all(tasks);
}
