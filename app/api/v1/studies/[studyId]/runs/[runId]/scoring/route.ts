import { route } from '@/lib/server/http/route';
import { scoreAgain } from '@/lib/server/leaderboard/change-run';

export const POST = route(scoreAgain);
