import { route } from '@/lib/server/http/route';
import { getNextToJudge, saveJudgements } from '@/lib/server/leaderboard/judging';

export const GET = route(getNextToJudge);
export const PUT = route(saveJudgements);
