import { groupBy } from '@/lib/domain/agreement/units';
import type { ItemKind } from '@/lib/domain/study/item';
import type { LinkedTable, Mention } from './cells';
import type { RatedField } from './rated-field';
import type { TableId } from './sections';
import type { Metric, StudyData } from './study-data';
import { agreementTable, coefficientsTable, statisticsTable } from './tables/agreement';
import { aidedTable, beforeAndAfterTable } from './tables/aided';
import { classTable, confusionTable, distributionTable, ratingsTable } from './tables/distributions';
import { levelDriftTable, peerDriftTable } from './tables/drift';
import { changeTypesTable, eventF1Table } from './tables/events';
import { correlationsTable, metricTable } from './tables/metrics';
import { progressTable } from './tables/progress';
import { plantedTable, qualityTable } from './tables/quality';
import { blandAltmanTable, readerPairsTable } from './tables/reader-pairs';
import { readerRepeatsTable, repeatsTable } from './tables/repeats';
import { modelTable, validationTable } from './tables/validation';
import type { View } from './view';

/** The field and the metric that the tables about one field show. */
export interface Focus {
  field?: RatedField;
  metric?: Metric;
}

const OF_STUDY = {
  progress: progressTable,
  quality: qualityTable,
  validation: validationTable,
  models: modelTable,
  agreement: agreementTable,
  coefficients: coefficientsTable,
  ratings: ratingsTable,
  changeTypes: changeTypesTable,
  eventF1: eventF1Table,
  planted: plantedTable,
  repeats: repeatsTable,
  beforeAndAfter: beforeAndAfterTable,
  aided: aidedTable,
};
type OfStudy = keyof typeof OF_STUDY;

const OF_FIELD: Record<
  Exclude<TableId, OfStudy>,
  (view: View, field: RatedField, metric?: Metric) => LinkedTable | undefined
> = {
  statistics: statisticsTable,
  classes: classTable,
  distribution: distributionTable,
  confusion: confusionTable,
  readerPairs: readerPairsTable,
  blandAltman: blandAltmanTable,
  levelDrift: levelDriftTable,
  peerDrift: peerDriftTable,
  readerRepeats: readerRepeatsTable,
  correlations: correlationsTable,
  metric: (view, field, metric) => metric && metricTable(view, field, metric),
};

export const isOfStudy = (id: TableId): id is OfStudy => id in OF_STUDY;

/** Undefined where there is nothing to put in it. */
export function tableOf(view: View, id: TableId, { field, metric }: Focus = {}): LinkedTable | undefined {
  const table = isOfStudy(id) ? OF_STUDY[id](view) : field && OF_FIELD[id](view, field, metric);
  return table && table.rows.length > 0 ? table : undefined;
}

/** The named field and metric, or else the first of each. */
export const focusOf = ({ fields, study }: View, wanted: { field?: string; metric?: string }): Focus => ({
  field: fields.find(({ key }) => key === wanted.field) ?? fields.at(0),
  metric: study.metrics.find(({ name }) => name === wanted.metric) ?? study.metrics.at(0),
});

const MAX_CATEGORIES = 300;

/** What the study's main reads can be filtered by. */
export function filterChoices({ reads }: StudyData): {
  kinds: ItemKind[];
  categories: string[];
  models: string[];
} {
  const [kinds, categories, models] = [new Set<ItemKind>(), new Set<string>(), new Set<string>()];
  for (const { purpose, findings } of reads) {
    let previous: unknown;
    for (const { subject } of purpose === 'main' ? findings.ratings : []) {
      if (subject === previous) continue;
      previous = subject;
      kinds.add(subject.kind);
      if (subject.model !== null) models.add(subject.model);
      for (const category of subject.categories) categories.add(category);
    }
  }
  return {
    kinds: [...kinds],
    categories: [...categories].slice(0, MAX_CATEGORIES).sort(),
    models: [...models].sort(),
  };
}

export interface ListedCase {
  id: string;
  label: string;
  notable: boolean;
  lines: string[];
}

const MAX_LINES = 6;

/** A figure's cases, with those that disagree or are at fault first. */
export function listCases(mentions: Mention[]): ListedCase[] {
  const notableFirst = mentions.toSorted((a, b) => Number(b.notable ?? false) - Number(a.notable ?? false));
  return [...groupBy(notableFirst, (mention) => mention.case.id)].map(([id, own]) => ({
    id,
    label: `Case ${own[0].case.number}`,
    notable: own[0].notable ?? false,
    lines: [
      ...own.slice(0, MAX_LINES).map(({ text }) => text),
      ...(own.length > MAX_LINES ? [`and ${own.length - MAX_LINES} more`] : []),
    ],
  }));
}
