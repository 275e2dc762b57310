import { getFrames } from '@/lib/server/dicomweb/frames';
import { route } from '@/lib/server/http/route';

export const GET = route(getFrames);
