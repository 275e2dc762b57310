import { drawSplits } from '@/lib/server/cases/splits';
import { route } from '@/lib/server/http/route';

export const POST = route(drawSplits);
