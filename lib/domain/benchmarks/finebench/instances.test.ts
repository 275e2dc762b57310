import { expect, it } from 'vitest';
import { builtInLexicon } from '@/lib/domain/lexicon/lexicon';
import { extractFacts } from './extract-facts';
import { instancesOf } from './instances';

const lexicon = builtInLexicon();
const findings =
  'A 12 mm solid nodule is seen in the right middle lobe. A 4 mm calcified nodule lies in the right lower lobe.';

it.each([
  ['New solid nodule.', [2, 1]],
  ['Calcified nodule.', [1, 2]],
])('takes the impression "%s" for the lesion that it describes', (impression, mentions) => {
  const instances = instancesOf(extractFacts({ findings, impression }, lexicon), ['lung nodule'], lexicon);
  expect(instances.map(({ sizeMm }) => sizeMm)).toEqual([12, 4]);
  expect(instances.map(({ observations }) => observations.length)).toEqual(mentions);
});
