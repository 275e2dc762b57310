import { route } from '@/lib/server/http/route';
import { uploadFile } from '@/lib/server/imports/imports';

export const PUT = route(uploadFile);
