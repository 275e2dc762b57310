import { getQueue } from '@/lib/server/adjudication/queue';
import { route } from '@/lib/server/http/route';

export const GET = route(getQueue);
