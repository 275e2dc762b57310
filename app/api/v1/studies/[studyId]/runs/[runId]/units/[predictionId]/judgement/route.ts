import { route } from '@/lib/server/http/route';
import { judgeUnit } from '@/lib/server/leaderboard/drill-down';

export const PUT = route(judgeUnit);
