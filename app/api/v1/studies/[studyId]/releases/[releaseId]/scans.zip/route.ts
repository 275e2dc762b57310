import { route } from '@/lib/server/http/route';
import { exportReleaseScans } from '@/lib/server/releases/scans';

export const GET = route(exportReleaseScans);
