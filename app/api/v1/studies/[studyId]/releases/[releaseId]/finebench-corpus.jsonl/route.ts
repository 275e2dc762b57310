import { exportCorpus } from '@/lib/server/finebench/corpus';
import { route } from '@/lib/server/http/route';

export const GET = route(exportCorpus);
