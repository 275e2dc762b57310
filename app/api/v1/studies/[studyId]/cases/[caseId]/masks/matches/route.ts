import { route } from '@/lib/server/http/route';
import { getLesionMatches } from '@/lib/server/masks/case-masks';

export const GET = route(getLesionMatches);
