import { acceptInvitation } from '@/lib/server/auth/joining';
import { route } from '@/lib/server/http/route';

export const POST = route(acceptInvitation);
