import { route } from '@/lib/server/http/route';
import { exportTumorTraces } from '@/lib/server/tumorvqa/export';

export const GET = route(exportTumorTraces);
