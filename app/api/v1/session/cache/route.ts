import { clearCache } from '@/lib/server/auth/session';
import { route } from '@/lib/server/http/route';

export const DELETE = route(clearCache);
