import { route } from '@/lib/server/http/route';
import { getPreview } from '@/lib/server/imports/cohort/preview';

export const GET = route(getPreview);
