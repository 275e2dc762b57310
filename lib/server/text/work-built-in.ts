import { isAnyErased, pendingUnits, settleUnits, type Work } from './units';

/** A thread costs a moment to start, so it gets many units. A transaction holds up readers' saves, so it gets few. */
const UNITS_A_THREAD = 1000;
const UNITS_A_QUERY = 100;
const UNITS_A_TRANSACTION = 20;

const chunks = <Value>(values: Value[], size: number): Value[][] =>
  Array.from({ length: Math.ceil(values.length / size) }, (_, at) =>
    values.slice(at * size, (at + 1) * size),
  );

export async function workBuiltIn(work: Work): Promise<void> {
  const { app, task, job, signal } = work;
  for (;;) {
    const units = await pendingUnits(work, UNITS_A_THREAD);
    if (units.length === 0) return;
    const loaded: unknown[] = [];
    try {
      for (const some of chunks(units, UNITS_A_QUERY))
        loaded.push(...(await task.load(app, job, some, signal)));
    } catch (error) {
      if (await isAnyErased(work, units)) continue;
      throw error;
    }
    const inputs = loaded.filter((input) => input !== null);
    const batch = { task: task.name, options: job.options, lexicon: job.lexicon.data, inputs };
    const outcomes = (await app.runTask('runBuiltIn', batch, { signal })).values();
    const tried = units.map((unit, at) => ({
      unit,
      input: loaded[at],
      outcome: loaded[at] === null ? null : (outcomes.next().value ?? null),
    }));
    for (const some of chunks(tried, UNITS_A_TRANSACTION)) {
      signal.throwIfAborted();
      await settleUnits(work, some);
    }
  }
}
