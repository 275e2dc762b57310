import { getChecks } from '@/lib/server/cases/cohort-checks';
import { route } from '@/lib/server/http/route';

export const GET = route(getChecks);
