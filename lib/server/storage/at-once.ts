/** Enough to hide a bucket's latency. */
const LANES = 8;

/** Works through the values a few at a time. After a failure, nothing is still running when it throws. */
export async function severalAtOnce<Value>(
  values: Iterable<Value> | AsyncIterable<Value>,
  work: (value: Value) => Promise<unknown>,
): Promise<void> {
  // Leaving a loop over a generator ends it for every lane.
  const waiting = (async function* () {
    yield* values;
  })();
  const lanes = Array.from({ length: LANES }, async () => {
    for await (const value of waiting) await work(value);
  });
  for (const lane of await Promise.allSettled(lanes)) if (lane.status === 'rejected') throw lane.reason;
}
