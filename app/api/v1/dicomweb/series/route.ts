import { searchSeries } from '@/lib/server/dicomweb/search';
import { route } from '@/lib/server/http/route';

export const GET = route(searchSeries);
