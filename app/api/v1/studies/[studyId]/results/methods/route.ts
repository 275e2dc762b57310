import { route } from '@/lib/server/http/route';
import { getMethods } from '@/lib/server/results/results';

export const GET = route(getMethods);
