import { route } from '@/lib/server/http/route';
import { startMaskImport } from '@/lib/server/masks/imports';

export const POST = route(startMaskImport);
