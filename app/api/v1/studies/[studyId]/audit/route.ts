import { route } from '@/lib/server/http/route';
import { searchStudyTrail } from '@/lib/server/people/audit-trail';

export const GET = route(searchStudyTrail);
