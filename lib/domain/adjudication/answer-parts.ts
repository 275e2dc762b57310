import { typedNumber, type FineBenchAnswer } from '@/lib/domain/benchmarks/finebench/answer';
import { numberSaid, sameTumorAnswer, tumorAnswerText } from '@/lib/domain/benchmarks/tumorvqa/answer';
import type { TumorQuestion } from '@/lib/domain/benchmarks/tumorvqa/question';
import { effectiveVerdict, type Curation, type Wording } from '@/lib/domain/curation/edited';
import { STATUS_LABELS } from '@/lib/domain/curation/verdict';
import { sameContent, sameWording } from '@/lib/domain/curation/words';
import type { ValueOf } from '@/lib/domain/study/response';
import type { Part } from './part';

/** FineBench's own band for full credit. */
const CLOSE_NUMBERS = 0.1;
const IN_SMALLEST_UNIT: Record<string, number> = { cm: 10, mL: 1000, 'cm³': 1000 };

export function answerText(answer: FineBenchAnswer): string {
  if (answer.type === 'choice') return answer.choice;
  if (answer.type === 'notStated') return 'Not stated';
  if (answer.type === 'number')
    return [typedNumber(answer.typed) ?? answer.typed, answer.unit ?? ''].join(' ').trim();
  const place = answer.place.trim();
  return answer.side && !place.toLowerCase().startsWith(answer.side)
    ? `${answer.side} ${place}`.trim()
    : place;
}

const sizeOf = ({ answer }: ValueOf<'finebench'>): number =>
  answer?.type === 'number'
    ? (typedNumber(answer.typed) ?? 0) * (IN_SMALLEST_UNIT[answer.unit ?? ''] ?? 1)
    : 0;

export const FINEBENCH_PART: Part<ValueOf<'finebench'>> = {
  key: 'answer',
  label: 'Answer',
  said: ({ answer }) => answer && answerText(answer),
  agree(a, b) {
    if (!a.answer || !b.answer || a.answer.type !== b.answer.type) return false;
    if (a.answer.type === 'location') return sameContent(answerText(a.answer), answerText(b.answer));
    if (a.answer.type !== 'number') return answerText(a.answer) === answerText(b.answer);
    const [x, y] = [sizeOf(a), sizeOf(b)];
    // Without a unit it is a count.
    const band = a.answer.unit === null ? 0 : CLOSE_NUMBERS * Math.min(Math.abs(x), Math.abs(y));
    return x === y || Math.abs(x - y) < band;
  },
  take: (_, from) => from,
  size: sizeOf,
  evidence: (value) => value.evidence,
};

export const SPATIAL_PART: Part<ValueOf<'spatialvqa'>> = {
  key: 'answer',
  label: 'Answer',
  said: ({ answer }) => answer.trim() || null,
  agree: (a, b) => sameContent(a.answer, b.answer),
  take: (_, from) => from,
  evidence: (value) => value.evidence,
};

export function tumorPart(asked: TumorQuestion): Part<ValueOf<'tumorvqa'>> {
  const textOf = (value: ValueOf<'tumorvqa'>): string => tumorAnswerText(asked, value);
  return {
    key: 'answer',
    label: 'Answer',
    said: (value) => textOf(value) || null,
    agree: (a, b) =>
      a.form === 'choice' && b.form === 'choice'
        ? a.answer === b.answer
        : sameTumorAnswer(asked, textOf(a), textOf(b)),
    take: (_, from) => from,
    size: (value) => numberSaid(value) ?? 0,
    evidence: (value) => value.evidence,
  };
}

export function verdictPart(original: Wording): Part<Curation> {
  return {
    key: 'curation',
    label: 'Verdict',
    said(value) {
      const verdict = effectiveVerdict(original, value);
      if (verdict === 'edited') return `Edited\n${value.question}\nAnswer: ${value.answer}`;
      const reason = verdict === 'accepted' ? '' : value.reason.trim();
      return verdict && [STATUS_LABELS[verdict], reason].filter(Boolean).join(': ');
    },
    agree(a, b) {
      const verdict = effectiveVerdict(original, a);
      if (verdict !== effectiveVerdict(original, b)) return false;
      return verdict !== 'edited' || (sameWording(a.question, b.question) && sameWording(a.answer, b.answer));
    },
    take: (_, { kind, verdict, question, answer, reason }) => ({ kind, verdict, question, answer, reason }),
  };
}
