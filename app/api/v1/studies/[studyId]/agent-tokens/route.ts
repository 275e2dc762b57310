import { route } from '@/lib/server/http/route';
import { createAgentToken, listAgentTokens } from '@/lib/server/agents/tokens';

export const GET = route(listAgentTokens);
export const POST = route(createAgentToken);
