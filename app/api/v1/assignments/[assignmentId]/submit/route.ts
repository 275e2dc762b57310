import { route } from '@/lib/server/http/route';
import { submitRead } from '@/lib/server/reading/responses';

export const POST = route(submitRead);
