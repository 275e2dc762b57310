import type { Category } from '@/lib/domain/agreement/statistic';
import { CHANGE_TYPES } from '@/lib/domain/benchmarks/delta/change-event';
import { LIKERT_VALUES, type RubricItem } from '@/lib/domain/benchmarks/delta/rubric';
import { SIDES } from '@/lib/domain/benchmarks/finebench/answer';
import { VERDICTS } from '@/lib/domain/curation/verdict';
import type { FrozenProtocol } from './study-data';

/** One thing that readers are asked, on one scale. */
export interface Field {
  key: string;
  label: string;
  /** Free text has only exact agreement. */
  scale: 'nominal' | 'ordinal' | 'interval' | 'text';
  /** Empty where the questions bring their own. */
  categories: readonly Category[];
  rubric?: RubricItem;
}

export const NOT_STATED = 'not stated';
export const REJECTED = 'rejected';
export const NOT_ASSESSABLE = 'not assessable';

const field = (
  key: string,
  label: string,
  scale: Field['scale'],
  categories: readonly Category[] = [],
): Field => ({
  key,
  label,
  scale,
  categories,
});

export const FIELDS = {
  changeType: field('events.changeType', 'Events: change type', 'nominal', [
    ...CHANGE_TYPES,
    REJECTED,
    NOT_ASSESSABLE,
  ]),
  verdict: field('events.verdict', 'Events: verdict', 'nominal', [
    'accepted',
    'corrected',
    REJECTED,
    NOT_ASSESSABLE,
  ]),
  longMm: field('events.longMm', 'Events: long axis (mm)', 'interval'),
  volumeMm3: field('events.volumeMm3', 'Events: volume (mm³)', 'interval'),
  side: field('finebench.side', 'FineBench: side', 'nominal', [...SIDES, NOT_STATED]),
  place: field('finebench.place', 'FineBench: place, as worded', 'text'),
  spatial: field('spatialvqa.answer', 'SpatialVQA: answer, as worded', 'text'),
  tumorYesNo: field('tumorvqa.yesNo', 'DeepTumorVQA: yes or no', 'nominal', ['no', 'yes']),
  tumorOption: field('tumorvqa.option', 'DeepTumorVQA: option chosen', 'nominal'),
  tumorWords: field('tumorvqa.answer', 'DeepTumorVQA: answer, as worded', 'text'),
  curation: field('curation.verdict', 'Curation: verdict', 'nominal', VERDICTS),
};

const madeFields = new Map<string, Field>();

/** Fields that come from the questions are made once, since a study has many ratings and few fields. */
function once(key: string, make: () => Field): Field {
  let found = madeFields.get(key);
  if (!found) madeFields.set(key, (found = make()));
  return found;
}

export function choiceField(attribute: string | null): Field {
  const key = `finebench.choice.${attribute ?? ''}`;
  return once(key, () => field(key, `FineBench: ${attribute ?? 'other choices'}`, 'nominal'));
}

export function numberField(unit: string | null): Field {
  const key = `finebench.number.${unit ?? ''}`;
  return once(key, () => field(key, unit ? `FineBench: number (${unit})` : 'FineBench: count', 'interval'));
}

export function tumorNumberField(subtype: string, unit: string | null): Field {
  const key = `tumorvqa.number.${subtype}`;
  return once(key, () => field(key, `DeepTumorVQA: ${subtype}${unit ? ` (${unit})` : ''}`, 'interval'));
}

const wordingOf = (item: RubricItem): string =>
  JSON.stringify([item.key, item.about, item.label, item.scale === 'likert' ? item.anchors : item.question]);

/**
 * Each protocol's rubric as fields. Answers to different wordings are never pooled:
 * the first wording of an item has its key, and a later one the key and the version that brought it.
 */
export function rubricFields(protocols: readonly FrozenProtocol[]): Map<string, Field[]> {
  const byWording = new Map<string, Field>();
  const fieldOf = (item: RubricItem, version: number): Field => {
    const known = byWording.get(wordingOf(item));
    if (known) return known;
    const isReworded = [...byWording.values()].some(({ rubric }) => rubric?.key === item.key);
    const label = `${item.about === 'report' ? 'Report' : 'Events'}: ${item.label}`;
    const made: Field = {
      key: isReworded ? `${item.key}@${version}` : item.key,
      label: isReworded ? `${label} (from version ${version})` : label,
      scale: item.scale === 'likert' ? 'ordinal' : 'nominal',
      categories: item.scale === 'likert' ? LIKERT_VALUES : ['no', 'yes'],
      rubric: item,
    };
    byWording.set(wordingOf(item), made);
    return made;
  };
  return new Map(
    protocols.map(({ id, version, protocol }) => [id, protocol.rubric.map((item) => fieldOf(item, version))]),
  );
}
