import { route } from '@/lib/server/http/route';
import { exportUnits } from '@/lib/server/leaderboard/drill-down';

export const GET = route(exportUnits);
