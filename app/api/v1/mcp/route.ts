import { serveMcp } from '@/lib/server/agents/mcp';
import { route } from '@/lib/server/http/route';

export const POST = route(serveMcp);
