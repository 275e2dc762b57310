import { route } from '@/lib/server/http/route';
import { addJudge, listJudges, removeJudge } from '@/lib/server/spatialvqa/judges';

export const GET = route(listJudges);
export const POST = route(addJudge);
export const DELETE = route(removeJudge);
