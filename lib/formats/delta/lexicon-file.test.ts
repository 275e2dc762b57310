import { expect, it } from 'vitest';
import { describe } from '@/lib/domain/lexicon/describe';
import builtIn from '@/lib/domain/lexicon/lexicon.json';
import { readLexicon } from './lexicon-file';

const read = (changes: object) =>
  readLexicon(Buffer.from(JSON.stringify({ ...builtIn, ...changes })), 'mine.json');
const withFinding = (entry: object): object => ({ findings: { ...builtIn.findings, tracheocele: entry } });

it('accepts the built-in lexicon, and reads a new finding by each of its names', () => {
  const lexicon = read(
    withFinding({ terms: ['(paratracheal|tracheal) air (cyst|sac)'], kindOf: 'cyst', anatomy: 'trachea' }),
  );
  expect(describe('Right tracheal air sacs', lexicon)).toMatchObject({
    tokens: ['right', 'tracheocele'],
    finding: 'tracheocele',
    side: 'right',
    organs: ['airway'],
  });
});

it.each([
  [{ formatVersion: 2 }, 'formatVersion: this DeltaRead reads version 1'],
  [withFinding({ term: ['air sac'] }), 'findings.tracheocele: Unrecognized key: "term"'],
  [withFinding({ terms: ['air (sac'] }), 'findings.tracheocele.terms.0: write choices as (a|b)'],
  [withFinding({ terms: ['(a|b|c|d) '.repeat(6)] }), 'at most 1000 readings'],
  [withFinding({ kindOf: 'pouch' }), 'findings.tracheocele.kindOf: "pouch" is not under findings'],
  [withFinding({ anatomy: 'larynx' }), 'findings.tracheocele.anatomy: "larynx" is not under anatomy'],
  [
    withFinding({ terms: ['blebs'] }),
    '"bleb" stands for both the finding "bulla" and the finding "tracheocele"',
  ],
  [
    { anatomy: { ...builtIn.anatomy, lung: { partOf: 'lingula' } } },
    'anatomy.lung.partOf: it leads back to "lung"',
  ],
])('names the fault in an edited lexicon (%#)', (changes, message) => {
  expect(() => read(changes)).toThrow(message);
});

it('names the place of a syntax error', () => {
  expect(() => readLexicon(Buffer.from('{\n"name" "x"}'), 'mine.json')).toThrow(
    /^mine\.json: not valid JSON .* 2:8/,
  );
});
