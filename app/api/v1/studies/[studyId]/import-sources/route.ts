import { route } from '@/lib/server/http/route';
import { getSources } from '@/lib/server/imports/cohort/sources';

export const GET = route(getSources);
