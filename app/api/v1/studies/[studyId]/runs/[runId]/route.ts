import { route } from '@/lib/server/http/route';
import { getRun } from '@/lib/server/leaderboard/board';
import { removeRun } from '@/lib/server/leaderboard/change-run';

export const GET = route(getRun);
export const DELETE = route(removeRun);
