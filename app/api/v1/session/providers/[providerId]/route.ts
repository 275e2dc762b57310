import { startAtProvider } from '@/lib/server/auth/provider-sign-in';
import { route } from '@/lib/server/http/route';

export const POST = route(startAtProvider);
