import { route } from '@/lib/server/http/route';
import { setMemberActive } from '@/lib/server/people/deactivation';

export const PUT = route(setMemberActive);
