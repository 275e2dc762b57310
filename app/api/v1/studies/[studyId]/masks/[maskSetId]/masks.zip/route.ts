import { route } from '@/lib/server/http/route';
import { downloadMasks } from '@/lib/server/masks/case-masks';

export const GET = route(downloadMasks);
