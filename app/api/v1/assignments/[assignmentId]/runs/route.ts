import { route } from '@/lib/server/http/route';
import { recordModelShowing } from '@/lib/server/reading/model-showings';

export const POST = route(recordModelShowing);
