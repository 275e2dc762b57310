import { route } from '@/lib/server/http/route';
import { addModel, listModels } from '@/lib/server/models/models';

export const GET = route(listModels);
export const POST = route(addModel);
