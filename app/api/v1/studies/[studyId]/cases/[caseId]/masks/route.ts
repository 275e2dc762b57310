import { route } from '@/lib/server/http/route';
import { getCaseMasks } from '@/lib/server/masks/case-masks';

export const GET = route(getCaseMasks);
