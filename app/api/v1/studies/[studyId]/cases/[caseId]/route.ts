import { route } from '@/lib/server/http/route';
import { getCaseReads } from '@/lib/server/results/case-reads';

export const GET = route(getCaseReads);
