import { invite, listInvitations } from '@/lib/server/auth/invitations';
import { route } from '@/lib/server/http/route';

export const GET = route(listInvitations);
export const POST = route(invite);
