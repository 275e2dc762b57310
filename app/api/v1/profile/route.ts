import { route } from '@/lib/server/http/route';
import { getProfile, setProfile } from '@/lib/server/people/accounts';

export const GET = route(getProfile);
export const PUT = route(setProfile);
