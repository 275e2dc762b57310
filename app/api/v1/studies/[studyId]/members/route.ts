import { route } from '@/lib/server/http/route';
import { listMembers } from '@/lib/server/studies/members';

export const GET = route(listMembers);
