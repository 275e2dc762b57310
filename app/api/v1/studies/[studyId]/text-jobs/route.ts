import { route } from '@/lib/server/http/route';
import { createTextJob, listTextJobs } from '@/lib/server/text/text-jobs';

export const GET = route(listTextJobs);
export const POST = route(createTextJob);
