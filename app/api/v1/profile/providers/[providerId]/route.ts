import { linkProvider, unlinkProvider } from '@/lib/server/auth/ways-in';
import { route } from '@/lib/server/http/route';

export const POST = route(linkProvider);
export const DELETE = route(unlinkProvider);
