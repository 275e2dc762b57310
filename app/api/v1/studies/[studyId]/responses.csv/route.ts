import { route } from '@/lib/server/http/route';
import { exportResponses } from '@/lib/server/results/export';

export const GET = route(exportResponses);
