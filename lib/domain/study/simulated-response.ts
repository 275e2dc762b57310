import type { ChangeEvent, ChangeType } from '@/lib/domain/benchmarks/delta/change-event';
import { SIDES, type FineBenchAnswer } from '@/lib/domain/benchmarks/finebench/answer';
import { correctLetters } from '@/lib/domain/benchmarks/tumorvqa/answer';
import { demoFault, demoLesions } from '@/lib/domain/demo/demo-case';
import { NOT_STATED, type DemoFault } from '@/lib/domain/demo/story';
import { gaussian, type Random } from '@/lib/domain/random';
import type { ContentOf, ItemContent } from './item';
import type { PlantKind } from './planted';
import { verdictFor, type EventVerdict, type ResponseValue, type ValueOf } from './response';

/** What a simulated reader is told about a synthetic case. */
export interface Truth {
  findings: { site: string; type: ChangeType }[];
  /** What is wrong with its difference report. */
  fault: DemoFault | PlantKind | null;
}

export const chestTruth = (index: number): Truth => ({
  findings: demoLesions(index).map(({ side, lobe, type }) => ({
    site: lobe ? `${side} ${lobe} lobe` : `${side} pleural`,
    type,
  })),
  fault: demoFault(index),
});

/** How a simulated reader goes about one read. */
export interface Manner {
  random: Random;
  /** Takes the report and its events on trust. */
  isCareless: boolean;
  /** Calls no omission severe. */
  isLenient: boolean;
  /** Calls a nodule stable that has grown. */
  doubtsGrowth: boolean;
}

/** A sound item gets 4 or 5, a faulty one 2 or 3. */
const likert = (faulty: boolean, random: Random): number => (faulty ? 2 : 4) + Number(random() < 0.65);

function judgeEvents(
  { events }: ContentOf<'events'>,
  { findings }: Truth,
  manner: Manner,
): ValueOf<'events'> {
  function judge(event: ChangeEvent): EventVerdict {
    const type = manner.isCareless
      ? event.type
      : findings.find(({ site }) => event.text.includes(site))?.type;
    if (!type) return { verdict: 'rejected', reason: 'notPresent' };
    return verdictFor(event, {
      ...event,
      type: type === 'INCREASED' && manner.doubtsGrowth ? 'STABLE' : type,
    });
  }
  const verdicts = events.map(judge);
  const missed = findings.filter(
    ({ site }) => !manner.isCareless && !events.some(({ text }) => text.includes(site)),
  );
  const erroneousEvent = verdicts.some(({ verdict }) => verdict !== 'accepted');
  return {
    kind: 'events',
    verdicts: Object.fromEntries(verdicts.entries()),
    added: missed.map(({ type, site }) => ({ type, text: `solid nodule in the ${site}`, source: 'reader' })),
    ratings: {
      eventsCorrectness: likert(erroneousEvent || missed.length > 0, manner.random),
      erroneousEvent,
      missedEvent: missed.length > 0,
    },
  };
}

function typedAnswer(
  { answerType, unit }: ContentOf<'finebench'>,
  reference: string,
  random: Random,
): FineBenchAnswer {
  if (reference === NOT_STATED) return { type: 'notStated' };
  if (answerType === 'choice') return { type: 'choice', choice: reference };
  if (answerType === 'number') {
    return {
      type: 'number',
      typed: (parseFloat(reference) * (1 + 0.03 * gaussian(random))).toFixed(1),
      unit,
    };
  }
  const side = SIDES.find((candidate) => reference.startsWith(candidate)) ?? null;
  return { type: 'location', side, place: reference.slice(side?.length).trim() };
}

/** A careful reader errs on one question in five, and a careless one on two. */
function tumorAnswer(
  content: ContentOf<'tumorvqa'>,
  reference: string,
  { random, isCareless }: Manner,
): ValueOf<'tumorvqa'> {
  const { options, answerType } = content;
  if (options.length === 0)
    return {
      kind: 'tumorvqa',
      form: 'free',
      answer: answerType === 'numeric' ? String(parseFloat(reference) || 0) : reference,
    };
  const right = (correctLetters(content, reference).at(0) ?? 'A').charCodeAt(0) - 65;
  const slip = random() < (isCareless ? 0.4 : 0.2) ? 1 + Math.floor(random() * (options.length - 1)) : 0;
  return { kind: 'tumorvqa', form: 'choice', answer: options[(right + slip) % options.length] };
}

/** What a simulated reader of the demo says: the truth, with seeded noise. */
export function simulatedResponse(
  content: ItemContent,
  referenceAnswer: string | null,
  truth: Truth,
  manner: Manner,
): ResponseValue {
  const { random, isCareless, isLenient } = manner;
  const reference = referenceAnswer ?? NOT_STATED;
  if (content.kind === 'events') return judgeEvents(content, truth, manner);
  if (content.kind === 'finebench')
    return { kind: 'finebench', answer: typedAnswer(content, reference, random) };
  if (content.kind === 'spatialvqa') return { kind: 'spatialvqa', answer: reference };
  if (content.kind === 'tumorvqa') return tumorAnswer(content, reference, manner);
  const fault = isCareless ? null : truth.fault;
  const isWrong = fault !== null && fault !== 'omission';
  const ratings = {
    reportAcceptability: likert(fault !== null, random),
    reportCorrectness: likert(isWrong, random),
    reportCompleteness: likert(fault === 'omission', random),
    clinicallyAcceptable: fault === null,
    severeHallucination: isWrong,
    severeOmission: fault === 'omission' && !isLenient,
  };
  return { kind: 'report', ratings, comment: '' };
}
