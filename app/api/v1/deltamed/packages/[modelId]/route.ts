import { route } from '@/lib/server/http/route';
import { removeModel } from '@/lib/server/models/models';

export const DELETE = route(removeModel);
