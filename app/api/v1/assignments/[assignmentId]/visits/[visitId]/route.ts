import { route } from '@/lib/server/http/route';
import { reportVisit } from '@/lib/server/reading/visits';

export const PUT = route(reportVisit);
