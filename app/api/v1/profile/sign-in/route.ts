import { getWays } from '@/lib/server/auth/ways-in';
import { route } from '@/lib/server/http/route';

export const GET = route(getWays);
