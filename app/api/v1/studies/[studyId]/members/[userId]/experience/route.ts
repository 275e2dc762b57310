import { route } from '@/lib/server/http/route';
import { setExperience } from '@/lib/server/studies/members';

export const PUT = route(setExperience);
