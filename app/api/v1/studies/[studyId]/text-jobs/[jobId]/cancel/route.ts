import { route } from '@/lib/server/http/route';
import { cancelTextJob } from '@/lib/server/text/text-jobs';

export const POST = route(cancelTextJob);
