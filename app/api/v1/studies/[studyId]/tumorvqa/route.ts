import { route } from '@/lib/server/http/route';
import { getTumorOverview } from '@/lib/server/tumorvqa/overview';

export const GET = route(getTumorOverview);
