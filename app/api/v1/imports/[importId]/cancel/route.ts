import { route } from '@/lib/server/http/route';
import { cancelImport } from '@/lib/server/imports/imports';

export const POST = route(cancelImport);
