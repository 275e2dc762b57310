import { z } from 'zod';
import { endpoint, file, nothing } from './endpoint';

/** What the server says of itself. Readiness is `accountsApi.health`. */
export const serverApi = {
  alive: endpoint('GET', '/health/live', nothing, z.object({ status: z.literal('ok') })),
  metrics: endpoint('GET', '/metrics', nothing, file),
  openApi: endpoint('GET', '/openapi.json', nothing, file),
};
