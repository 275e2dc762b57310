import { route } from '@/lib/server/http/route';
import { listUsers } from '@/lib/server/people/accounts';

export const GET = route(listUsers);
