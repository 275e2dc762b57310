import { route } from '@/lib/server/http/route';
import { getProgress } from '@/lib/server/delta/built-cases';

export const GET = route(getProgress);
