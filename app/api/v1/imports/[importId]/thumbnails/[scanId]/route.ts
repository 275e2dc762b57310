import { route } from '@/lib/server/http/route';
import { getThumbnail } from '@/lib/server/imports/cohort/preview';

export const GET = route(getThumbnail);
