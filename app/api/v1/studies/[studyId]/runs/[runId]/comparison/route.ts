import { route } from '@/lib/server/http/route';
import { compareTwoRuns } from '@/lib/server/leaderboard/board';

export const GET = route(compareTwoRuns);
