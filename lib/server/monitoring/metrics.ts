import { collectDefaultMetrics, Counter, Histogram, Registry } from 'prom-client';
import type { Endpoint } from '@/lib/contracts/endpoint';
import { readingApi } from '@/lib/contracts/reading';

interface Metrics {
  registry: Registry;
  requests: Counter<'method' | 'route' | 'status'>;
  durations: Histogram<'method' | 'route'>;
  saves: Counter<'outcome'>;
}

function newMetrics(): Metrics {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  const saves = new Counter({
    name: 'deltaread_saves_total',
    help: "Readers' saves: answered, refused (4xx), or failed (5xx, or cut off).",
    labelNames: ['outcome'],
    registers,
  });
  // An alert on a rise needs the series to be there beforehand.
  for (const outcome of ['answered', 'refused', 'failed']) saves.inc({ outcome }, 0);
  return {
    registry,
    saves,
    requests: new Counter({
      name: 'deltaread_http_requests_total',
      help: 'Requests that have ended. Status 499 means that the client left first.',
      labelNames: ['method', 'route', 'status'],
      registers,
    }),
    durations: new Histogram({
      name: 'deltaread_http_request_duration_seconds',
      help: "From a request's head to the last byte of its reply.",
      labelNames: ['method', 'route'],
      buckets: [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10],
      registers,
    }),
  };
}

// The server counts and a route reports, and Next bundles the two apart.
const shared = globalThis as { deltareadMetrics?: Metrics };
export const processMetrics = (): Metrics => (shared.deltareadMetrics ??= newMetrics());

interface EndedRequest {
  method: string;
  route: string;
  endpoint?: Endpoint;
  status: number;
  elapsedMs: number;
}

export function countRequest({ method, route, endpoint, status, elapsedMs }: EndedRequest): void {
  const { requests, durations, saves } = processMetrics();
  // Or a stranger could make a series for each method on each route.
  const labels = { method: endpoint || method === 'GET' ? method : 'other', route };
  requests.inc({ ...labels, status });
  durations.observe(labels, elapsedMs / 1000);
  if (endpoint === readingApi.save)
    saves.inc({ outcome: status < 400 ? 'answered' : status < 499 ? 'refused' : 'failed' });
}
