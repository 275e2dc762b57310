import { route } from '@/lib/server/http/route';
import { listSkipped } from '@/lib/server/imports/cohort/preview';

export const GET = route(listSkipped);
