import { route } from '@/lib/server/http/route';
import { revokeAgentToken } from '@/lib/server/agents/tokens';

export const DELETE = route(revokeAgentToken);
