import { route } from '@/lib/server/http/route';
import { listFailures } from '@/lib/server/text/text-jobs';

export const GET = route(listFailures);
