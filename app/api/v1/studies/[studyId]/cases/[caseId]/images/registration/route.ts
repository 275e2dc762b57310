import { route } from '@/lib/server/http/route';
import { getCaseRegistration } from '@/lib/server/images/case-images';

export const GET = route(getCaseRegistration);
