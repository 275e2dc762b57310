import { route } from '@/lib/server/http/route';
import { getImport } from '@/lib/server/imports/imports';

export const GET = route(getImport);
