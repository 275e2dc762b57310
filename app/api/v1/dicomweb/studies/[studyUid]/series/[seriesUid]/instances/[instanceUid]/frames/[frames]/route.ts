import { getFrames } from '@/lib/server/dicomweb/retrieve';
import { route } from '@/lib/server/http/route';

export const GET = route(getFrames);
