import { route } from '@/lib/server/http/route';
import { saveResponse } from '@/lib/server/reading/responses';

export const PUT = route(saveResponse);
