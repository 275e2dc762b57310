import { route } from '@/lib/server/http/route';
import { getAssignmentImages } from '@/lib/server/images/case-images';

export const GET = route(getAssignmentImages);
