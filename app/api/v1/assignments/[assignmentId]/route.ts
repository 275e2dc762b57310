import { route } from '@/lib/server/http/route';
import { getAssignment } from '@/lib/server/reading/assignments';

export const GET = route(getAssignment);
