import { route } from '@/lib/server/http/route';
import { getWorklist } from '@/lib/server/reading/worklist';

export const GET = route(getWorklist);
