import { route } from '@/lib/server/http/route';
import { correctMasks, getMaskVoxels } from '@/lib/server/masks/opened-masks';

export const POST = route(correctMasks);
export const GET = route(getMaskVoxels);
