import { route } from '@/lib/server/http/route';
import { getModelFile } from '@/lib/server/models/models';

export const GET = route(getModelFile);
