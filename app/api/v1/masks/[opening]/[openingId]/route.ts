import { route } from '@/lib/server/http/route';
import { listOfferedMasks } from '@/lib/server/masks/opened-masks';

export const GET = route(listOfferedMasks);
