import { setTimeout as pause } from 'node:timers/promises';
import { Gauge, Registry } from 'prom-client';
import type { App } from '../app';

/** The other metrics matter most just when the database does not answer. */
const PATIENCE_MS = 2000;

/** The pool and the queues as they are now. */
export async function currentGauges({ pool, jobs }: App): Promise<Registry> {
  const registry = new Registry();
  const gauge = <Label extends string>(name: string, help: string, ...labelNames: Label[]): Gauge<Label> =>
    new Gauge({ name, help, labelNames, registers: [registry] });

  const connections = gauge(
    'deltaread_database_connections',
    "This process's pool, and the queries that wait for it.",
    'state',
  );
  connections.set({ state: 'busy' }, pool.totalCount - pool.idleCount);
  connections.set({ state: 'idle' }, pool.idleCount);
  connections.set({ state: 'waiting' }, pool.waitingCount);

  const counts = await Promise.race([
    jobs.counts().catch(() => null),
    pause(PATIENCE_MS, null, { ref: false }),
  ]);
  gauge('deltaread_database_up', 'Whether the database answered this scrape in time.').set(counts ? 1 : 0);
  const depth = gauge('deltaread_jobs', "The whole installation's jobs.", 'queue', 'state');
  for (const count of counts ?? [])
    for (const state of ['waiting', 'active'] as const)
      depth.set({ queue: count.queue, state }, count[state]);
  return registry;
}
