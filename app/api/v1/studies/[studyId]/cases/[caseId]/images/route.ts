import { route } from '@/lib/server/http/route';
import { getCaseImages } from '@/lib/server/images/case-images';

export const GET = route(getCaseImages);
