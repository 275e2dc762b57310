import { editOf } from '@/lib/domain/benchmarks/delta/report-edit';
import type { RubricItem } from '@/lib/domain/benchmarks/delta/rubric';
import { isAnswered, typedNumber, type FineBenchAnswer } from '@/lib/domain/benchmarks/finebench/answer';
import { numberSaid } from '@/lib/domain/benchmarks/tumorvqa/answer';
import type { Evidence } from '@/lib/domain/measurement/evidence';
import type { ContentOf, ItemContent } from './item';
import { REJECTION_LABELS, type Ratings, type ResponseValue, type ValueOf } from './response';
import { evidenceByField } from './response-evidence';

/** One thing that a reader said: a row of the export, and a cell of the PI's view of a case. */
export interface ResponseField {
  field: string;
  /** The wording that was judged. */
  shown: string;
  /** An event's type as it was given. */
  shownType?: string;
  value: string | number;
  /** The type, wording, side or unit that goes with the value. */
  type?: string;
  text?: string;
  side?: string;
  unit?: string;
  evidence?: Evidence[];
}

function ratingFields(rubric: RubricItem[], ratings: Ratings): ResponseField[] {
  return rubric
    .filter(({ key }) => key in ratings)
    .map(({ key, label }) => {
      const rating = ratings[key];
      return { field: key, shown: label, value: typeof rating === 'number' ? rating : rating ? 'yes' : 'no' };
    });
}

function editFields(content: ItemContent, value: ValueOf<'report'>): ResponseField[] {
  const edited = content.kind === 'report' && editOf(content, value);
  if (!edited) return [];
  return [
    { field: 'editedFindings', shown: 'Findings, as edited', value: edited.findings },
    { field: 'editedImpression', shown: 'Impression, as edited', value: edited.impression },
  ];
}

function eventFields(content: ContentOf<'events'>, value: ValueOf<'events'>): ResponseField[] {
  const listed = content.events.flatMap((original, place): ResponseField[] => {
    const judged = value.verdicts[place];
    if (!judged) return [];
    const kept =
      judged.verdict === 'rejected'
        ? { text: judged.reason && REJECTION_LABELS[judged.reason] }
        : judged.verdict === 'corrected'
          ? judged
          : original;
    const { type, text }: { type?: string; text?: string } = kept;
    return [
      {
        field: `event${place + 1}`,
        shown: original.text,
        shownType: original.type,
        value: judged.verdict,
        type,
        text,
      },
    ];
  });
  const added = value.added.map(({ type, text, source }, place) => ({
    field: `addedEvent${place + 1}`,
    shown: '',
    value: source === 'deltamed' ? 'added from DeltaMed' : 'added',
    type: type ?? undefined,
    text,
  }));
  return [...listed, ...added];
}

function answerParts(answer: FineBenchAnswer): Pick<ResponseField, 'value' | 'side' | 'unit'> {
  if (answer.type === 'choice') return { value: answer.choice };
  if (answer.type === 'location') return { value: answer.place, side: answer.side ?? undefined };
  if (answer.type === 'notStated') return { value: 'not stated' };
  return { value: typedNumber(answer.typed) ?? answer.typed, unit: answer.unit ?? undefined };
}

function tumorField(
  { question, answerType, unit }: ContentOf<'tumorvqa'>,
  value: ValueOf<'tumorvqa'>,
): ResponseField {
  const number = answerType === 'numeric' ? numberSaid(value) : null;
  const said = number === null ? { value: value.answer } : { value: number, unit: unit ?? undefined };
  return { field: 'answer', shown: question, ...said };
}

function curationFields(shown: string, value: ValueOf<'curation'>): ResponseField[] {
  if (value.verdict === null) return [];
  const verdict = { field: 'curation', shown, value: value.verdict, ...(value.bulk && { type: 'bulk' }) };
  if (value.verdict === 'accepted') return [verdict];
  if (value.verdict !== 'edited') return [{ ...verdict, text: value.reason }];
  return [
    verdict,
    { field: 'editedQuestion', shown, value: value.question },
    { field: 'editedAnswer', shown, value: value.answer },
  ];
}

function saidFields(content: ItemContent, rubric: RubricItem[], value: ResponseValue): ResponseField[] {
  const question = 'question' in content ? content.question : '';
  switch (value.kind) {
    case 'report': {
      const comment = value.comment.trim()
        ? [{ field: 'comment', shown: 'Comment', value: value.comment }]
        : [];
      return [...ratingFields(rubric, value.ratings), ...editFields(content, value), ...comment];
    }
    case 'events':
      return [
        ...(content.kind === 'events' ? eventFields(content, value) : []),
        ...ratingFields(rubric, value.ratings),
      ];
    case 'finebench': {
      const { answer } = value;
      const said = answer && (isAnswered(answer) || (answer.type === 'number' && answer.typed.trim()));
      return said ? [{ field: 'answer', shown: question, ...answerParts(answer) }] : [];
    }
    case 'spatialvqa':
      return value.answer.trim() ? [{ field: 'answer', shown: question, value: value.answer }] : [];
    case 'tumorvqa':
      return content.kind === 'tumorvqa' && value.answer.trim() ? [tumorField(content, value)] : [];
    case 'curation':
      return curationFields(question, value);
  }
}

export function responseFields(
  content: ItemContent,
  rubric: RubricItem[],
  value: ResponseValue,
): ResponseField[] {
  const attached = evidenceByField(value);
  return saidFields(content, rubric, value).map((said) =>
    Object.hasOwn(attached, said.field) ? { ...said, evidence: attached[said.field] } : said,
  );
}

/** The field in words, for reading beside other readers' answers. */
export function describeField({ field, value, type, text, side, unit }: ResponseField): string {
  const said = [side, value, unit].filter((part) => part !== undefined && part !== '').join(' ');
  if (field === 'editedQuestion') return `Question: ${said}`;
  if (field === 'editedAnswer') return `Answer: ${said}`;
  const detail = value === 'accepted' ? '' : [type, text].filter(Boolean).join(' ');
  return detail ? `${said}: ${detail}` : said;
}
