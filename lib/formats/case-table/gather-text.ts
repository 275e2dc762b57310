import { questionKey, type ImportedText, type ModelText } from '@/lib/domain/cohort/imported-text';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import { InputError } from '@/lib/domain/input-error';
import type { TextPart } from './text-rows';

function authorOf(text: ImportedText, model: string | undefined): Omit<ModelText, 'model'> {
  if (!model) return text;
  const known = (text.byModel ??= []).find((written) => written.model === model);
  return known ?? text.byModel[text.byModel.push({ model, differenceReport: null, events: null }) - 1];
}

const differs = (known: object | null, incoming: object): boolean =>
  known !== null && JSON.stringify(known) !== JSON.stringify(incoming);

/** `timepoint` is that of a source report or a question. Notes are the patient's, and belong to no case. */
export function addPart(text: ImportedText, part: TextPart, place: string, timepoint: Timepoint): void {
  const second = (what: string): InputError =>
    new InputError(`${place}: this is a second, different ${what} for the case.`);
  if (part.kind === 'events') {
    const events = (authorOf(text, part.model).events ??= []);
    // A row of one case may be repeated for each of its questions.
    for (const event of part.events) if (events.every((known) => differs(known, event))) events.push(event);
  } else if (part.kind === 'differenceReport') {
    const author = authorOf(text, part.model);
    if (differs(author.differenceReport, part.report)) throw second('difference report');
    author.differenceReport = part.report;
  } else if (part.kind === 'sourceReport') {
    if (differs(text.sourceReports[timepoint], part.report)) throw second(`${timepoint} report`);
    text.sourceReports[timepoint] = part.report;
  } else if (part.kind !== 'note') {
    const { answer, support, question } = part;
    if (support) (text.support ??= new Map()).set(questionKey(timepoint, question.question), support);
    if (part.kind === 'finebench') text.finebench.push({ ...part.question, timepoint, answer });
    else text.spatialvqa.push({ ...part.question, timepoint, answer });
  }
}

export const markOf = (part: TextPart): Timepoint | null => ('timepoint' in part ? part.timepoint : null);
