import { route } from '@/lib/server/http/route';
import { noteBackup } from '@/lib/server/recovery/installation';

export const POST = route(noteBackup);
