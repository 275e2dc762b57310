import { route } from '@/lib/server/http/route';
import { getCaseReads } from '@/lib/server/results/cases';

export const GET = route(getCaseReads);
