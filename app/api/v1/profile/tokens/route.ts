import { createApiToken, listApiTokens } from '@/lib/server/auth/api-tokens';
import { route } from '@/lib/server/http/route';

export const GET = route(listApiTokens);
export const POST = route(createApiToken);
