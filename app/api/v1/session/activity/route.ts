import { stayActive } from '@/lib/server/auth/session';
import { route } from '@/lib/server/http/route';

export const POST = route(stayActive);
