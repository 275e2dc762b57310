import { route } from '@/lib/server/http/route';
import { setThresholds } from '@/lib/server/tumorvqa/overview';

export const PUT = route(setThresholds);
