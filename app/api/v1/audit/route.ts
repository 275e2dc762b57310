import { route } from '@/lib/server/http/route';
import { searchInstallationTrail } from '@/lib/server/people/audit-trail';

export const GET = route(searchInstallationTrail);
