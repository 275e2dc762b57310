import { route } from '@/lib/server/http/route';
import { reopenRead } from '@/lib/server/reading/responses';

export const POST = route(reopenRead);
