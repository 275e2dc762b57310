import { route } from '@/lib/server/http/route';
import { forecastSetup } from '@/lib/server/studies/freeze';

export const POST = route(forecastSetup);
