/** Takes jobs only as there is room for them, so that a long list need not exist all at once. */
export async function drain(
  jobs: IterableIterator<() => Promise<void>>,
  concurrency: number,
): Promise<void> {
  const work = async (): Promise<void> => {
    for (const job of jobs) await job();
  };
  await Promise.all(Array.from({ length: concurrency }, work));
}
