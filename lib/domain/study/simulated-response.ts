import type { ChangeEvent } from '@/lib/domain/benchmarks/delta/change-event';
import { SIDES, type FineBenchAnswer } from '@/lib/domain/benchmarks/finebench/answer';
import { demoFault, demoLesions, type DemoLesion } from '@/lib/domain/demo/demo-case';
import { NOT_STATED } from '@/lib/domain/demo/story';
import { seededRandom, type Random } from '@/lib/domain/random';
import type { ContentOf, ItemContent } from './item';
import { verdictFor, type ResponseValue, type ValueOf } from './response';

const siteOf = ({ side, lobe }: DemoLesion): string => (lobe ? `${side} ${lobe} lobe` : `${side} pleural`);
const describes = (event: ChangeEvent, lesion: DemoLesion): boolean => event.text.includes(siteOf(lesion));

/** A sound item gets 4 or 5, a faulty one 2 or 3. */
const likert = (faulty: boolean, random: Random): number => (faulty ? 2 : 4) + Number(random() < 0.65);

function judgeEvents({ events }: ContentOf<'events'>, caseIndex: number, random: Random): ValueOf<'events'> {
  const lesions = demoLesions(caseIndex);
  const fault = demoFault(caseIndex);
  const verdicts = events.map((event) => {
    const truth = lesions.find((lesion) => describes(event, lesion));
    return verdictFor(event, { ...event, type: truth?.type ?? event.type });
  });
  const missed = lesions.filter((lesion) => !events.some((event) => describes(event, lesion)));
  return {
    kind: 'events',
    verdicts: Object.fromEntries(verdicts.entries()),
    added: missed.map((lesion) => ({
      type: lesion.type,
      text: `nodule in the ${siteOf(lesion)}`,
      source: 'reader',
    })),
    ratings: {
      eventsCorrectness: likert(fault !== null, random),
      erroneousEvent: fault === 'wrong-direction',
      missedEvent: fault === 'omission',
    },
  };
}

function typedAnswer({ answerType, unit }: ContentOf<'finebench'>, reference: string): FineBenchAnswer {
  if (reference === NOT_STATED) return { type: 'notStated' };
  if (answerType === 'choice') return { type: 'choice', choice: reference };
  if (answerType === 'number') return { type: 'number', typed: String(parseFloat(reference)), unit };
  const side = SIDES.find((candidate) => reference.startsWith(candidate)) ?? null;
  return { type: 'location', side, place: reference.slice(side?.length).trim() };
}

/** What a simulated reader of the demo says. It is told the truth about the case, and rates with seeded noise. */
export function simulatedResponse(
  content: ItemContent,
  referenceAnswer: string | null,
  caseIndex: number,
  readerIndex: number,
): ResponseValue {
  const random = seededRandom(1000 * caseIndex + 10 * readerIndex + content.kind.length);
  const fault = demoFault(caseIndex);
  const reference = referenceAnswer ?? NOT_STATED;
  if (content.kind === 'events') return judgeEvents(content, caseIndex, random);
  if (content.kind === 'finebench') return { kind: 'finebench', answer: typedAnswer(content, reference) };
  if (content.kind === 'spatialvqa') return { kind: 'spatialvqa', answer: reference };
  const ratings = {
    reportAcceptability: likert(fault !== null, random),
    reportCorrectness: likert(fault === 'wrong-direction', random),
    reportCompleteness: likert(fault === 'omission', random),
    clinicallyAcceptable: fault === null,
    severeHallucination: fault === 'wrong-direction',
    // The second reader is the more lenient, so that there is a disagreement to look at.
    severeOmission: fault === 'omission' && readerIndex === 0,
  };
  return { kind: 'report', ratings, comment: '' };
}
