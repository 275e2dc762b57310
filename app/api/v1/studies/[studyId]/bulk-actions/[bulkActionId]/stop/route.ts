import { stopBulkAction } from '@/lib/server/curation/bulk-actions';
import { route } from '@/lib/server/http/route';

export const POST = route(stopBulkAction);
