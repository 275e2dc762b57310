import { route } from '@/lib/server/http/route';
import { planCases } from '@/lib/server/results/results';

export const POST = route(planCases);
