import { makeResetLink } from '@/lib/server/auth/passwords';
import { route } from '@/lib/server/http/route';

export const POST = route(makeResetLink);
