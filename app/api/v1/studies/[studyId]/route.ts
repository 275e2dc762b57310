import { route } from '@/lib/server/http/route';
import { getStudy } from '@/lib/server/studies/studies';

export const GET = route(getStudy);
