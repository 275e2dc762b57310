import { route } from '@/lib/server/http/route';
import { reopenRead } from '@/lib/server/reading/reopening';

export const POST = route(reopenRead);
