import { route } from '@/lib/server/http/route';
import { listReadings } from '@/lib/server/delta/readings';

export const GET = route(listReadings);
