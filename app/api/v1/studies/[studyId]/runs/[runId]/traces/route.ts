import { route } from '@/lib/server/http/route';
import { summariseRunTraces } from '@/lib/server/agents/traces';

export const GET = route(summariseRunTraces);
