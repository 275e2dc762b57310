import { route } from '@/lib/server/http/route';
import { getLexicon, saveLexicon } from '@/lib/server/lexicon/versions';

export const GET = route(getLexicon);
export const POST = route(saveLexicon);
