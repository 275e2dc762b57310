import type { Timepoint } from '../imaging/volume';
import type { CaseText } from '../study/case-text';
import { isQuestion, itemsOf, type NewItem } from '../study/item';

export type ModelText = { model: string } & Pick<CaseText, 'differenceReport' | 'events'>;

/** A case's text as tables give it. */
export interface ImportedText extends CaseText {
  /** What models wrote about the case, for a blinded comparison. */
  byModel?: ModelText[];
  /** The sentence that backs each question's answer, by `questionKey`. */
  support?: Map<string, string>;
}

export interface ClinicalNote {
  date: string;
  text: string;
}

export const noText = (): ImportedText => ({
  sourceReports: { baseline: null, followup: null },
  differenceReport: null,
  events: null,
  finebench: [],
  spatialvqa: [],
});

export const questionKey = (timepoint: Timepoint, question: string): string => `${timepoint} ${question}`;

export function importedItems(text: ImportedText): NewItem[] {
  const own = itemsOf(text).map((item) => {
    const { content } = item;
    return isQuestion(content)
      ? { ...item, support: text.support?.get(questionKey(content.timepoint, content.question)) }
      : item;
  });
  const models = (text.byModel ?? []).flatMap(({ model, ...written }) =>
    itemsOf({ ...noText(), ...written }).map((item) => ({ ...item, source: model })),
  );
  return [...own, ...models];
}
