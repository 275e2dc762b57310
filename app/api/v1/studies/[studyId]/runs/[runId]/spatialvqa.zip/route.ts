import { route } from '@/lib/server/http/route';
import { exportRunFiles } from '@/lib/server/spatialvqa/judges';

export const GET = route(exportRunFiles);
