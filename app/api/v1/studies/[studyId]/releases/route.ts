import { route } from '@/lib/server/http/route';
import { createRelease, listReleases } from '@/lib/server/releases/releases';

export const GET = route(listReleases);
export const POST = route(createRelease);
