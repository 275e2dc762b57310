import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Results } from '@/lib/contracts/results';
import type { ResultTable } from '@/lib/domain/results/result-table';
import type { Section } from '@/lib/domain/results/sections';
import { Empty } from '../ui/layout';
import { FigureCases } from './figure-cases';
import { MetricUpload } from './metric-upload';
import { ResultPanel } from './result-panel';
import { asHeadings, Select } from './select';
import { FILTER_KEYS, useAddress } from './use-address';

const WHEN_EMPTY: Record<Section, string> = {
  overview: 'Ratings and agreement appear here as readers submit their reads.',
  agreement: 'Agreement appears here once two readers have submitted the same case.',
  events: 'This appears once physicians have judged lists of change events.',
  quality:
    'Reading times and drift appear here as reads are submitted. Gold cases, planted errors and repeats are set in the protocol.',
  deltamed: 'No submitted read was made with DeltaMed. The protocol says whether readers may run it.',
  metrics: 'Upload automatic scores, and choose a rated field, to see how well they follow the physicians.',
};
const ABOUT_ONE_FIELD: Section[] = ['agreement', 'quality', 'metrics'];
/** These go two abreast while they have few columns. */
const NARROW = [
  'statistics',
  'classes',
  'distribution',
  'confusion',
  'readerPairs',
  'blandAltman',
  'levelDrift',
  'peerDrift',
];
const isNarrow = ({ id, columns }: ResultTable): boolean => NARROW.includes(id) && columns.length <= 8;

export function SectionTables({ section, results }: { section: Section; results: Results }): ReactNode {
  const { values, change } = useAddress();
  const { tables, choices, field, metric, blinded } = results;
  const isEmpty = !blinded && tables.every(({ id }) => id === 'progress');
  return (
    <>
      {section === 'metrics' && <MetricUpload metric={metric} />}
      {ABOUT_ONE_FIELD.includes(section) && field !== null && (
        <div className="flex flex-wrap gap-3 print:hidden">
          <Select
            label="Field"
            className="w-80"
            value={field}
            options={choices.fields}
            onChange={(key) => change({ field: key })}
          />
          {metric !== null && (
            <Select
              label="Metric"
              className="w-60"
              value={metric}
              options={asHeadings(choices.metrics)}
              onChange={(key) => change({ metric: key })}
            />
          )}
        </div>
      )}
      <div className="grid grid-flow-dense grid-cols-1 gap-6 lg:grid-cols-2 print:block print:space-y-6">
        {tables.map((table) => (
          <div
            key={table.id}
            className={clsx(
              'min-w-0 break-inside-avoid',
              !isNarrow(table) && 'lg:col-span-2',
              table.id === 'statistics' && 'lg:row-span-2',
            )}
          >
            <ResultPanel
              table={table}
              onOpen={(row, column) =>
                change({ table: table.id, row: table.rows[row].key, column: table.columns[column].key })
              }
            />
          </div>
        ))}
      </div>
      {isEmpty && (
        <Empty>
          {FILTER_KEYS.some((key) => values[key])
            ? 'The filter leaves nothing to show here.'
            : WHEN_EMPTY[section]}
        </Empty>
      )}
      {!blinded && <FigureCases tables={tables} />}
    </>
  );
}
