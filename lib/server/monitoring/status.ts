import { timingSafeEqual } from 'node:crypto';
import { Registry } from 'prom-client';
import { serverApi } from '@/lib/contracts/server';
import { requireAdministrator } from '../auth/permissions';
import { sha256 } from '../storage/blob-store';
import { defineUseCase } from '../use-case';
import { currentGauges } from './gauges';
import { processMetrics } from './metrics';

/** It asks nothing of the database, since a restart would not mend that. */
export const checkAlive = defineUseCase(serverApi.alive, async () => ({ status: 'ok' as const }));

function bearsMetricsToken({ headers }: Request): boolean {
  const token = process.env.DELTAREAD_METRICS_TOKEN;
  const digestOf = (text: string): Buffer => Buffer.from(sha256(text));
  return (
    !!token && timingSafeEqual(digestOf(headers.get('authorization') ?? ''), digestOf(`Bearer ${token}`))
  );
}

export const getMetrics = defineUseCase(serverApi.metrics, async (app, actor, _, { request }) => {
  if (!bearsMetricsToken(request)) requireAdministrator(actor);
  const registries = [processMetrics().registry, await currentGauges(app)];
  const texts = await Promise.all(registries.map((registry) => registry.metrics()));
  return new Response(texts.join('\n'), {
    headers: { 'content-type': Registry.PROMETHEUS_CONTENT_TYPE },
  });
});
