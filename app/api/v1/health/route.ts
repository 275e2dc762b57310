import { checkHealth } from '@/lib/server/auth/session';
import { route } from '@/lib/server/http/route';

export const GET = route(checkHealth);
