import { route } from '@/lib/server/http/route';
import { exportStudyTrail } from '@/lib/server/people/audit-trail';

export const GET = route(exportStudyTrail);
