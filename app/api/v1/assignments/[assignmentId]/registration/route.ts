import { route } from '@/lib/server/http/route';
import { getRegistration } from '@/lib/server/reading/images';

export const GET = route(getRegistration);
