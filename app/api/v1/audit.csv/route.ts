import { route } from '@/lib/server/http/route';
import { exportInstallationTrail } from '@/lib/server/people/audit-trail';

export const GET = route(exportInstallationTrail);
