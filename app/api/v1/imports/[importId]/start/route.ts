import { route } from '@/lib/server/http/route';
import { startImport } from '@/lib/server/imports/imports';

export const POST = route(startImport);
