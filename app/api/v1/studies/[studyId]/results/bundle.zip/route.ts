import { route } from '@/lib/server/http/route';
import { exportBundle } from '@/lib/server/results/export';

export const GET = route(exportBundle);
