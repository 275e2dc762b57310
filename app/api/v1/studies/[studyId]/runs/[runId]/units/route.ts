import { route } from '@/lib/server/http/route';
import { listUnits } from '@/lib/server/leaderboard/drill-down';

export const GET = route(listUnits);
