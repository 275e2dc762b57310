import { getSession, signIn, signOut } from '@/lib/server/auth/session';
import { route } from '@/lib/server/http/route';

export const GET = route(getSession);
export const POST = route(signIn);
export const DELETE = route(signOut);
