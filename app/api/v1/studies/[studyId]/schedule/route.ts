import { route } from '@/lib/server/http/route';
import { getSchedule } from '@/lib/server/studies/schedule';

export const GET = route(getSchedule);
