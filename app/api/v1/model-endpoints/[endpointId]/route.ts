import { route } from '@/lib/server/http/route';
import { changeEndpoint, removeEndpoint } from '@/lib/server/language-model/endpoints';

export const PUT = route(changeEndpoint);
export const DELETE = route(removeEndpoint);
