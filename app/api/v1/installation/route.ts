import { route } from '@/lib/server/http/route';
import { installationStatus } from '@/lib/server/recovery/installation';

export const GET = route(installationStatus);
