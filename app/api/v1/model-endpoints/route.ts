import { route } from '@/lib/server/http/route';
import { addEndpoint, listEndpoints } from '@/lib/server/language-model/endpoints';

export const GET = route(listEndpoints);
export const POST = route(addEndpoint);
