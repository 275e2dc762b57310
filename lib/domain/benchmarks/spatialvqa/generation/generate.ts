import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import { isPlural } from '@/lib/domain/benchmarks/delta/reading/wording';
import { areDisjoint } from '@/lib/domain/lexicon/describe';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import { lot } from '@/lib/domain/study/draw';
import { categoriesOf } from '../categories';
import { isWithin, onAxes, placeKeys, sidesOf } from '../places/keys';
import type { SpatialQuestion } from '../question';
import { sightingsIn, type Sighting } from './sightings';
import { hasBodySide, questionsAbout, sideQuestion, type QuestionAndAnswer } from './templates';

export interface GeneratedQuestion extends SpatialQuestion {
  answer: string;
  /** The report's sentence that backs the answer. */
  support: string;
}

/** Raise it whenever the same report would give other questions. */
export const BUILT_IN_GENERATOR_VERSION = '1';
export const MOST_QUESTIONS = 10;

const keysOf = ({ places }: Sighting): string[] => placeKeys(places.flat());
const areAlike = (a: Sighting, b: Sighting): boolean =>
  a.finding === b.finding && !areDisjoint(a.organs, b.organs);

/** Each finding once. An impression repeats the findings, often less exactly. */
function distinct(all: Sighting[]): Sighting[] {
  return all.filter((sighting, at) =>
    all.slice(0, at).every((earlier) => {
      if (!areAlike(earlier, sighting)) return true;
      const sizesDiffer = earlier.size && sighting.size && earlier.size !== sighting.size;
      return (
        earlier.section === sighting.section && (sizesDiffer || !isWithin(keysOf(sighting), keysOf(earlier)))
      );
    }),
  );
}

/** The shortest wording that fits this finding alone, or null. */
function subjectOf(sighting: Sighting, all: Sighting[], lexicon: Lexicon): string | null {
  const { name, size, organs, finding } = sighting;
  const kinds = ({ finding: own }: Sighting): string[] => lexicon.kindsOf(own);
  const words = name.split(' ').slice(0, -1);
  const rivals = all.filter(
    (other) => other !== sighting && kinds(other).includes(finding) && isWithin(words, other.name.split(' ')),
  );
  const sized = size && !isPlural(name, lexicon) && lexicon.kindsOf(finding).includes('lesion');
  if (rivals.length === 0) return sized ? `the ${size} ${name}` : `the ${name}`;
  if (size && rivals.every((other) => other.size !== size)) return `the ${size} ${name}`;
  const isAloneInOrgan = organs.length === 1 && rivals.every((other) => areDisjoint(other.organs, organs));
  return isAloneInOrgan ? `the ${name} in the ${organs[0]}` : null;
}

/** Findings of one name can still be asked about together: are they on one side, or both? */
function together(sighting: Sighting, all: Sighting[], lexicon: Lexicon): QuestionAndAnswer[] {
  const alike = all.filter((other) => areAlike(other, sighting));
  const [organ] = sighting.organs;
  if (
    alike[0] !== sighting ||
    !organ ||
    !alike.every((other) => hasBodySide(other) && other.organs.join() === organ)
  )
    return [];
  const name =
    organ === 'pleura' && sighting.finding === 'effusion'
      ? 'pleural effusion'
      : `${sighting.finding} in the ${organ}`;
  const sides = sidesOf(
    onAxes(
      alike.flatMap(({ places }) => places.flat()),
      'side',
    ),
  );
  return lexicon.kindsOf(sighting.finding).includes('lesion') || alike.length < 2
    ? []
    : [sideQuestion(`the ${name}`, 'is', sides)];
}

/** Up to ten questions about where a report's findings are. The findings take turns, so that none takes all ten. */
export function generateQuestions(report: Report, lexicon: Lexicon): GeneratedQuestion[] {
  const all = distinct(sightingsIn(report, lexicon));
  const turns = all.flatMap((sighting) => {
    const subject = subjectOf(sighting, all, lexicon);
    const pairs = subject
      ? questionsAbout({
          ...sighting,
          subject,
          isPlural: isPlural(sighting.name, lexicon),
          lot: lot(1, sighting.sentence),
        })
      : together(sighting, all, lexicon);
    const told = subject ? [sighting] : all.filter((other) => areAlike(other, sighting));
    const support = [...new Set(told.map(({ sentence }) => sentence))].join(' ');
    return pairs.map((pair, turn) => ({ turn, question: { ...pair, support } }));
  });
  const kept = turns.toSorted((a, b) => a.turn - b.turn).slice(0, MOST_QUESTIONS);
  return turns
    .filter((one) => kept.includes(one))
    .map(({ question }) => ({
      ...question,
      categories: categoriesOf(question.question, question.answer, lexicon),
    }));
}
