import { acceptInvitation } from '@/lib/server/auth/invitations';
import { route } from '@/lib/server/http/route';

export const POST = route(acceptInvitation);
