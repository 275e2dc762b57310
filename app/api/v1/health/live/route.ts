import { route } from '@/lib/server/http/route';
import { checkAlive } from '@/lib/server/monitoring/status';

export const GET = route(checkAlive);
