import { route } from '@/lib/server/http/route';
import { setAccountActive } from '@/lib/server/people/accounts';

export const PUT = route(setAccountActive);
