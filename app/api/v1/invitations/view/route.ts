import { viewInvitation } from '@/lib/server/auth/joining';
import { route } from '@/lib/server/http/route';

export const POST = route(viewInvitation);
