import { route } from '@/lib/server/http/route';
import { setRoles } from '@/lib/server/studies/members';

export const PUT = route(setRoles);
