import { route } from '@/lib/server/http/route';
import { getTrace } from '@/lib/server/agents/traces';

export const GET = route(getTrace);
