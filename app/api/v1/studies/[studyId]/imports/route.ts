import { route } from '@/lib/server/http/route';
import { createImport, listImports } from '@/lib/server/imports/imports';

export const GET = route(listImports);
export const POST = route(createImport);
