import { route } from '@/lib/server/http/route';
import { createStudy, listStudies } from '@/lib/server/studies/studies';

export const GET = route(listStudies);
export const POST = route(createStudy);
