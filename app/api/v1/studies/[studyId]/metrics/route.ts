import { route } from '@/lib/server/http/route';
import { removeMetric, uploadMetrics } from '@/lib/server/results/metrics';

export const POST = route(uploadMetrics);
export const DELETE = route(removeMetric);
