import { route } from '@/lib/server/http/route';
import { exportMeasurements } from '@/lib/server/measurements/export';

export const GET = route(exportMeasurements);
