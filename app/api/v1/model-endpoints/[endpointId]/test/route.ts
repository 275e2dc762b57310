import { route } from '@/lib/server/http/route';
import { testEndpoint } from '@/lib/server/language-model/endpoints';

export const POST = route(testEndpoint);
