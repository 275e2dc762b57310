import { route } from '@/lib/server/http/route';
import { restoreMasks } from '@/lib/server/masks/case-masks';

export const POST = route(restoreMasks);
