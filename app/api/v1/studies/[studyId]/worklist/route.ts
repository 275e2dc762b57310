import { route } from '@/lib/server/http/route';
import { getWorklist } from '@/lib/server/reading/assignments';

export const GET = route(getWorklist);
