import { expect, it } from 'vitest';
import { openWordNet } from '@/lib/server/spatialvqa/wordnet-file';
import { bleu, bleuCounts, sumBleuCounts } from './bleu';
import fixture from './libraries.fixture.json';
import { meteor } from './meteor';
import { porterStem } from './porter';
import { rougeL, rougeN } from './rouge';
import { WordNet } from './wordnet';

const { pairs } = fixture;

it('stems as NLTK does', () => {
  const stems = Object.keys(fixture.stems).map((word) => [word, porterStem(word)]);
  expect(Object.fromEntries(stems)).toEqual(fixture.stems);
});

it("gives rouge-score's figures, with and without stemming", () => {
  expect(pairs).toHaveLength(100);
  for (const { reference, prediction, ...expected } of pairs) {
    const { precision, recall, f1 } = rougeL(reference, prediction);
    [precision, recall, f1].forEach((part, at) => expect(part).toBeCloseTo(expected.plainRougeL[at], 12));
    expect(rougeN(1, reference, prediction, porterStem).f1).toBeCloseTo(expected.rouge1, 12);
    expect(rougeN(2, reference, prediction, porterStem).f1).toBeCloseTo(expected.rouge2, 12);
    expect(rougeL(reference, prediction, porterStem).f1).toBeCloseTo(expected.rougeL, 12);
  }
});

it("gives sacreBLEU's score for each pair and for the corpus", () => {
  const counts = pairs.map(({ reference, prediction }) => bleuCounts(reference, prediction));
  counts.forEach((one, at) => expect(bleu(one), pairs[at].prediction).toBeCloseTo(pairs[at].bleu, 10));
  expect(bleu(sumBleuCounts(counts))).toBeCloseTo(fixture.corpusBleu, 10);
});

it("gives NLTK's METEOR, also where it hangs on WordNet", () => {
  const [wordNet, noSynonyms] = [openWordNet(), new WordNet('# noun')];
  let needSynonyms = 0;
  for (const { reference, prediction, meteor: expected } of pairs) {
    expect(meteor(reference, prediction, porterStem, wordNet), prediction).toBeCloseTo(expected, 12);
    if (Math.abs(meteor(reference, prediction, porterStem, noSynonyms) - expected) > 1e-3) needSynonyms++;
  }
  expect(needSynonyms).toBeGreaterThan(10);
});
