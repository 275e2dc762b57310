import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { WordNet } from '@/lib/domain/text-metrics/wordnet';
import { packageRoot } from '../package-root';

/** WordNet 3.0's synonyms, which come with DeltaRead. Not kept between uses, since they take tens of megabytes. */
export const openWordNet = (): WordNet =>
  new WordNet(
    gunzipSync(readFileSync(path.join(packageRoot, 'public', 'wordnet', 'synsets.txt.gz'))).toString(),
  );
