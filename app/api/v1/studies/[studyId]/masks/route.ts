import { route } from '@/lib/server/http/route';
import { listMasks } from '@/lib/server/masks/imports';

export const GET = route(listMasks);
