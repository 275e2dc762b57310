import { route } from '@/lib/server/http/route';
import { resumeTextJob } from '@/lib/server/text/text-jobs';

export const POST = route(resumeTextJob);
