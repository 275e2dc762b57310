import type { ReleasedCase, ReleasedItem } from '@/lib/contracts/release-format';
import { groupBy } from '@/lib/domain/group-by';
import type { ContentOf, ItemKind, Question } from '@/lib/domain/study/item';
import { questionIn } from '../tumorvqa/released';
import { questionRecord } from '../tumorvqa/write-questions';

export interface Entry {
  case: ReleasedCase;
  items: ReleasedItem[];
}

/** One file of a release. It is written a patient at a time, since a volume can belong to several of their cases. */
export interface ReleaseFile {
  path: string;
  kind: ItemKind;
  /** Lines of JSON, or the members of one JSON object. */
  shape: 'lines' | 'object';
  rowsOf(patient: Entry[]): string[];
}

type Row<Kind extends ItemKind> = ReleasedItem & { content: ContentOf<Kind>; case: ReleasedCase };

const rowsIn = <Kind extends ItemKind>(kind: Kind, patient: Entry[]): Row<Kind>[] =>
  patient.flatMap((entry) =>
    entry.items
      .filter(({ content }) => content.kind === kind)
      .map((item) => ({ ...item, case: entry.case }) as Row<Kind>),
  );

const pairOf = ({ volumes }: ReleasedCase): Record<string, string | null> => ({
  VolumeName_A: volumes.baseline?.name ?? null,
  VolumeName_B: volumes.followup?.name ?? null,
});

export function volumeOf({ case: { volumes, patient }, content }: Row<Question['kind']>): string {
  return (volumes[content.timepoint] ?? volumes.followup ?? volumes.baseline)?.name ?? patient;
}

function lines<Kind extends ItemKind>(
  path: string,
  kind: Kind,
  line: (row: Row<Kind>) => object | false,
): ReleaseFile {
  return {
    path,
    kind,
    shape: 'lines',
    rowsOf: (patient) =>
      rowsIn(kind, patient)
        .filter(({ isIncluded }) => isIncluded)
        .map(line)
        .filter(Boolean)
        .map((row) => JSON.stringify(row)),
  };
}

const reportLine = ({ case: of, content }: Row<'report'>): object => ({
  patient_id: of.patient,
  ...pairOf(of),
  Findings_EN: content.findings,
  Impressions_EN: content.impression,
});

const eventsLine = ({ case: of, content }: Row<'events'>): object => ({
  patient_id: of.patient,
  ...(of.isOneOfSeveral && pairOf(of)),
  events: content.events.map(({ type, text }) => ({ type, text })),
});

function tumorLine(row: Row<'tumorvqa'>): object | false {
  const question = questionIn(row.case, row);
  return question !== null && { ...questionRecord(question), item_id: row.id, split: row.case.split };
}

export const byVolume = (patient: Entry[]): Map<string, Row<'spatialvqa'>[]> =>
  groupBy(
    rowsIn('spatialvqa', patient).filter(({ isIncluded }) => isIncluded),
    volumeOf,
  );

function spatialObject(path: string, withCategories: boolean): ReleaseFile {
  const pair = ({ content, answer }: Row<'spatialvqa'>): object => ({
    question: content.question,
    answer,
    ...(withCategories && { category: content.categories }),
  });
  return {
    path,
    kind: 'spatialvqa',
    shape: 'object',
    rowsOf: (patient) =>
      [...byVolume(patient)].map(
        ([volume, rows]) => `${JSON.stringify(volume)}: ${JSON.stringify({ qa_pairs: rows.map(pair) })}`,
      ),
  };
}

function provenance(path: string, kind: ItemKind): ReleaseFile {
  function rowsOf(patient: Entry[]): string[] {
    const questionIds = new Map(
      [...byVolume(patient)].flatMap(([volume, rows]) =>
        rows.map(({ id }, place) => [id, `${volume}::${place}`] as const),
      ),
    );
    return rowsIn(kind, patient).map(
      ({ case: of, id, isIncluded, standing, model, madeBy, content, answer, support, original, reviews }) =>
        JSON.stringify({
          item_id: id,
          question_id: questionIds.get(id),
          patient_id: of.patient,
          ...pairOf(of),
          scan_sha256_A: of.volumes.baseline?.sha256 ?? null,
          scan_sha256_B: of.volumes.followup?.sha256 ?? null,
          case: of.number,
          split: of.split,
          synthetic: of.synthetic,
          included: isIncluded,
          standing,
          model,
          made_by: madeBy,
          content,
          answer,
          support,
          original,
          reviews,
        }),
    );
  }
  return { path, kind, shape: 'lines', rowsOf };
}

/** CT-ΔBench's, CT-SpatialVQA's and DeepTumorVQA's fields are their authors'. CT-FineBench has published no format, so that one is ours. */
export const RELEASE_FILES: ReleaseFile[] = [
  lines('ct-deltabench/reports.jsonl', 'report', (row) => row.model === null && reportLine(row)),
  lines(
    'ct-deltabench/model-reports.jsonl',
    'report',
    (row) => row.model !== null && { model: row.model, ...reportLine(row) },
  ),
  provenance('provenance/reports.jsonl', 'report'),
  lines('ct-deltabench/events.jsonl', 'events', (row) => row.model === null && eventsLine(row)),
  lines(
    'ct-deltabench/model-events.jsonl',
    'events',
    (row) => row.model !== null && { model: row.model, ...eventsLine(row) },
  ),
  provenance('provenance/events.jsonl', 'events'),
  lines('ct-finebench/questions.jsonl', 'finebench', (row) => ({
    item_id: row.id,
    VolumeName: volumeOf(row),
    question: row.content.question,
    answer: row.answer,
    finding: row.content.finding,
    attribute: row.content.attribute,
    answer_type: row.content.answerType,
    choices: row.content.choices,
    unit: row.content.unit,
    support: row.support,
  })),
  provenance('provenance/finebench.jsonl', 'finebench'),
  spatialObject('ct-spatialvqa/spatial_qa_filtered_full.json', false),
  spatialObject('ct-spatialvqa/spatial_qa_filtered_full_with_categories.json', true),
  lines('ct-spatialvqa/spatial_qa_filtered_full_nifti.jsonl', 'spatialvqa', (row) => ({
    case_id: volumeOf(row),
    image_path: volumeOf(row),
    question: row.content.question,
    answer: row.answer,
  })),
  provenance('provenance/spatialvqa.jsonl', 'spatialvqa'),
  lines('deeptumorvqa/test_qa.jsonl', 'tumorvqa', tumorLine),
  provenance('provenance/tumorvqa.jsonl', 'tumorvqa'),
];
