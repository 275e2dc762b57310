import { route } from '@/lib/server/http/route';
import { getOverview } from '@/lib/server/spatialvqa/study-questions';

export const GET = route(getOverview);
