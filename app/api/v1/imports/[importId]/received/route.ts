import { route } from '@/lib/server/http/route';
import { receivedBytes } from '@/lib/server/imports/upload';

export const POST = route(receivedBytes);
