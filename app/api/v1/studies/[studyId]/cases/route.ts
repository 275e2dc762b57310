import { route } from '@/lib/server/http/route';
import { listCases } from '@/lib/server/results/cases';

export const GET = route(listCases);
