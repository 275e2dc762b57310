import { route } from '@/lib/server/http/route';
import { getViewerPreferences, setViewerPreferences } from '@/lib/server/preferences/viewer-preferences';

export const GET = route(getViewerPreferences);
export const PUT = route(setViewerPreferences);
