import { route } from '@/lib/server/http/route';
import { skipRead } from '@/lib/server/reading/flags';

export const POST = route(skipRead);
