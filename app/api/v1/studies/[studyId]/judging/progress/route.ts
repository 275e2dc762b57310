import { route } from '@/lib/server/http/route';
import { getJudgingProgress } from '@/lib/server/leaderboard/judging';

export const GET = route(getJudgingProgress);
