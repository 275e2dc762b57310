import { caseFlow } from '@/lib/domain/results/case-flow';
import { isOfStudy, tableOf } from '@/lib/domain/results/dashboard';
import { FIELDS } from '@/lib/domain/results/fields';
import { describeFilter, methodsParagraph, noticesOf } from '@/lib/domain/results/methods';
import type { ResultTable } from '@/lib/domain/results/result-table';
import { TABLE_IDS } from '@/lib/domain/results/sections';
import type { ExamCounts } from '@/lib/domain/results/study-data';
import type { View } from '@/lib/domain/results/view';
import { drawChart } from '../figures/charts';
import { figureFiles, PRINT_LOOK } from '../figures/figure-files';
import { drawFlow } from '../figures/flow-chart';
import type { Drawing } from '../figures/style';
import { writeCsv } from '../tables/write-csv';
import { datasetCsv, datasetJson, fitsWorkbook, workbookOf } from './data-files';
import { datasetsOf } from './datasets';
import { latexText, tableCsv, tableLatex } from './table-files';

const BUNDLE_FORMAT = 1;
/** Each has half a dozen tables and figures of its own. */
const MAX_DETAILED_FIELDS = 30;

interface NamedTable {
  /** Its path under tables/ and figures/, without an ending. */
  name: string;
  field: string | null;
  table: ResultTable;
}

/** Users' words reach a file's name only as letters and digits, after a number that keeps names apart. */
const slug = (place: number, text: string): string =>
  `${String(place + 1).padStart(2, '0')}-${text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 50)}`.replace(/-$/, '');

function tablesOf(view: View): NamedTable[] {
  const named = (name: string, field: string | null, table: ResultTable | undefined): NamedTable[] =>
    table
      ? [
          {
            name,
            field,
            table: { ...table, notes: [...table.notes, ...describeFilter(view), ...noticesOf(view)] },
          },
        ]
      : [];
  const ofStudy = TABLE_IDS.filter((id) => isOfStudy(id) && id !== 'progress').flatMap((id) =>
    named(id, null, tableOf(view, id)),
  );
  const ofFields = view.fields.slice(0, MAX_DETAILED_FIELDS).flatMap((field, place) =>
    TABLE_IDS.filter((id) => !isOfStudy(id)).flatMap((id) => {
      const name = `${slug(place, field.label)}/${id}`;
      if (id !== 'metric') return named(name, field.key, tableOf(view, id, { field }));
      const metrics = field.scale === 'ordinal' ? view.study.metrics : [];
      return metrics.flatMap((metric, at) =>
        named(`${name}-${slug(at, metric.name)}`, field.key, tableOf(view, id, { field, metric })),
      );
    }),
  );
  return [...ofStudy, ...ofFields];
}

/** Every figure of every table, unrounded. */
function estimatesCsv(view: View, tables: NamedTable[]): string {
  const codes = new Map(view.study.readers.map(({ id, code }) => [id, code]));
  const rows = tables
    .filter(({ table }) => table.chart?.kind !== 'scatter')
    .flatMap(({ field, table: { id, columns, rows } }) =>
      rows.flatMap((row) =>
        row.cells.flatMap(({ text, statistic, value, ci, n, note }, at) => {
          const keys = [row.key, columns[at].key].map((key) => codes.get(key) ?? key);
          return text ? [[id, field, ...keys, statistic, value, ci?.[0], ci?.[1], n, note]] : [];
        }),
      ),
    );
  return writeCsv(
    ['table', 'field', 'row', 'column', 'statistic', 'estimate', 'ci_low', 'ci_high', 'n', 'note'],
    rows,
  );
}

const GUIDE = `methods.txt, methods.tex   A draft of the methods paragraph. Check it, and add what DeltaRead cannot know.
data/                      The ratings, reads and readers as CSV, JSON and one workbook. dictionary explains each column.
tables/                    Each table as CSV and LaTeX (packages booktabs and graphicx), with a folder for each field.
tables/estimates.csv       Every figure of every table, unrounded.
figures/                   Charts as SVG and PNG, and the flow chart of cases.
recompute.py               Recomputes the headline figures from data/ratings.csv with public libraries:
                             pip install -r requirements.txt && python recompute.py

In the CSV files, text that a spreadsheet would run as a formula has an apostrophe before it.
Readers appear by code. Reports, comments and images are not included; short free-text answers are.`;

/** The publication bundle's files by path, except for the script. */
export async function bundleFiles(
  view: View,
  exams: ExamCounts,
  version: string,
): Promise<Map<string, string | Uint8Array>> {
  const files = new Map<string, string | Uint8Array>();
  const [notices, datasets, tables, flow] = [
    noticesOf(view),
    datasetsOf(view),
    tablesOf(view),
    caseFlow(view, exams),
  ];
  const methods = `${methodsParagraph(view)} The figures were computed by DeltaRead ${version}.`;
  const madeAt = new Date(view.nowMs).toISOString();
  const omissions = [
    ...(fitsWorkbook(datasets)
      ? []
      : ['There is no workbook, since the ratings have more rows than a sheet can.']),
    ...(view.fields.length > MAX_DETAILED_FIELDS
      ? [`Only the first ${MAX_DETAILED_FIELDS} fields have a folder of their own.`]
      : []),
  ];
  const opening = [
    view.study.name,
    `Made by DeltaRead ${version} at ${madeAt}.`,
    ...notices,
    ...describeFilter(view),
    ...omissions,
  ];
  files.set('README.txt', `${opening.join('\n')}\n\n${GUIDE}\n`);
  files.set(
    'manifest.json',
    JSON.stringify(
      { format: BUNDLE_FORMAT, deltaread: version, study: view.study.name, madeAt, notices, flow },
      null,
      2,
    ),
  );
  files.set('methods.txt', `${methods}\n`);
  files.set('methods.tex', `${latexText(methods)}\n`);

  for (const dataset of datasets) {
    files.set(`data/${dataset.name}.csv`, datasetCsv(dataset));
    files.set(`data/${dataset.name}.json`, datasetJson(dataset));
  }
  if (fitsWorkbook(datasets)) files.set('data/ratings.xlsx', await workbookOf(datasets));

  async function addFigure(name: string, drawing: Drawing): Promise<void> {
    const { svg, png } = await figureFiles(drawing, notices.join(' '));
    files.set(`figures/${name}.svg`, svg).set(`figures/${name}.png`, png);
  }
  await addFigure('flow', drawFlow(flow, PRINT_LOOK));
  files.set('tables/estimates.csv', estimatesCsv(view, tables));
  // A PNG takes a while to draw, and a paper has little use for five charts of each yes or no.
  const drawn = view.fields.filter(
    ({ key, scale }) => scale === 'ordinal' || scale === 'interval' || key === FIELDS.changeType.key,
  );
  for (const { name, field, table } of tables) {
    files.set(`tables/${name}.csv`, tableCsv(table));
    if (table.chart?.kind !== 'scatter') files.set(`tables/${name}.tex`, tableLatex(table, name));
    const isDrawn = field === null || drawn.some(({ key }) => key === field);
    if (table.chart && isDrawn) await addFigure(name, drawChart(table, table.chart, PRINT_LOOK));
  }
  return files;
}
