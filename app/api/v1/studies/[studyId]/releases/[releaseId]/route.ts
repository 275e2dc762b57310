import { route } from '@/lib/server/http/route';
import { discardRelease } from '@/lib/server/releases/releases';

export const DELETE = route(discardRelease);
