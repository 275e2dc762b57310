import { listBulkActions, startBulkAction } from '@/lib/server/curation/bulk-actions';
import { route } from '@/lib/server/http/route';

export const GET = route(listBulkActions);
export const POST = route(startBulkAction);
