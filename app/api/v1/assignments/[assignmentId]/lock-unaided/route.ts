import { route } from '@/lib/server/http/route';
import { lockUnaidedRead } from '@/lib/server/reading/submission';

export const POST = route(lockUnaidedRead);
