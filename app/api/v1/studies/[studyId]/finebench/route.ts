import { showOverview } from '@/lib/server/finebench/facts';
import { route } from '@/lib/server/http/route';

export const GET = route(showOverview);
