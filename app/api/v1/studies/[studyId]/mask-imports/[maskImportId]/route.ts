import { route } from '@/lib/server/http/route';
import { dismissMaskImport } from '@/lib/server/masks/imports';

export const DELETE = route(dismissMaskImport);
