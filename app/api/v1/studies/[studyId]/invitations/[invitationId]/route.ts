import { withdrawInvitation } from '@/lib/server/auth/invitations';
import { route } from '@/lib/server/http/route';

export const DELETE = route(withdrawInvitation);
