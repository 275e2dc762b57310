import { route } from '@/lib/server/http/route';
import { exportRelease } from '@/lib/server/releases/export';

export const GET = route(exportRelease);
