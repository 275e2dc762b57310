import { route } from '@/lib/server/http/route';
import { getOpenApi } from '@/lib/server/openapi/get-openapi';

export const GET = route(getOpenApi);
