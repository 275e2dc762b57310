import { route } from '@/lib/server/http/route';
import { getProtocolOverview } from '@/lib/server/studies/draft';

export const GET = route(getProtocolOverview);
