import { route } from '@/lib/server/http/route';
import { readLexiconFile } from '@/lib/server/lexicon/versions';

export const POST = route(readLexiconFile);
