import { getAdjudicatedCase } from '@/lib/server/adjudication/decide';
import { route } from '@/lib/server/http/route';

export const GET = route(getAdjudicatedCase);
