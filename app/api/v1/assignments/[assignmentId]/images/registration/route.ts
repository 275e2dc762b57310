import { route } from '@/lib/server/http/route';
import { getAssignmentRegistration } from '@/lib/server/images/case-images';

export const GET = route(getAssignmentRegistration);
