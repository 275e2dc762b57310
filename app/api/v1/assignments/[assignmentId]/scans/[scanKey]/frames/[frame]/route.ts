import { route } from '@/lib/server/http/route';
import { getFrame } from '@/lib/server/reading/images';

export const GET = route(getFrame);
