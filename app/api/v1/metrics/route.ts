import { route } from '@/lib/server/http/route';
import { getMetrics } from '@/lib/server/monitoring/status';

export const GET = route(getMetrics);
