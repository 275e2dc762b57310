import { route } from '@/lib/server/http/route';
import { dumpInstallation } from '@/lib/server/recovery/installation';

export const GET = route(dumpInstallation);
