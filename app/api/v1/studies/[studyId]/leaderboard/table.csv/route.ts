import { route } from '@/lib/server/http/route';
import { exportLeaderboard } from '@/lib/server/leaderboard/board';

export const GET = route(exportLeaderboard);
