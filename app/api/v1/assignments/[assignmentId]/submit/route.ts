import { route } from '@/lib/server/http/route';
import { submitRead } from '@/lib/server/reading/submission';

export const POST = route(submitRead);
