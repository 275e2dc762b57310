import { route } from '@/lib/server/http/route';
import { uploadFile } from '@/lib/server/imports/upload';

export const PUT = route(uploadFile);
