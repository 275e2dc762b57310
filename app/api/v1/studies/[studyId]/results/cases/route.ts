import { route } from '@/lib/server/http/route';
import { getFigureCases } from '@/lib/server/results/results';

export const GET = route(getFigureCases);
