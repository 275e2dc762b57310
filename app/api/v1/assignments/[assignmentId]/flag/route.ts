import { route } from '@/lib/server/http/route';
import { flagRead } from '@/lib/server/reading/flags';

export const PUT = route(flagRead);
