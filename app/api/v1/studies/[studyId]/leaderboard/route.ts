import { route } from '@/lib/server/http/route';
import { getLeaderboard } from '@/lib/server/leaderboard/board';

export const GET = route(getLeaderboard);
