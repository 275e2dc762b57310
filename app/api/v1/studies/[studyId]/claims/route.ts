import { route } from '@/lib/server/http/route';
import { claimRead } from '@/lib/server/reading/worklist';

export const POST = route(claimRead);
