import { revokeApiToken } from '@/lib/server/auth/api-tokens';
import { route } from '@/lib/server/http/route';

export const DELETE = route(revokeApiToken);
