import { route } from '@/lib/server/http/route';
import { getResults } from '@/lib/server/results/results';

export const GET = route(getResults);
