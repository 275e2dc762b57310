import { route } from '@/lib/server/http/route';
import { reopenForReader } from '@/lib/server/studies/schedule';

export const POST = route(reopenForReader);
