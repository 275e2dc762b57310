import { Suspense, useState, type ReactNode } from 'react';
import { lazyPart } from '../ui/lazy-part';
import { Button } from '../ui/button';
import { Section } from '../ui/layout';
import { Notice } from '../ui/notice';
import { TableView, type TableProps } from './table-view';

const ChartView = lazyPart('chart', async () => (await import('./chart-view')).default);

/** One table of results, drawn as its chart if it has one, with all that helps to read it. */
export function ResultPanel({ table, onOpen }: TableProps): ReactNode {
  const [view, setView] = useState<'Chart' | 'Table'>('Chart');
  const { chart, rows } = table;
  const remarks = rows.flatMap(({ cells }) =>
    cells.flatMap(({ note, text }) => (note ? (text === 'undefined' ? `Undefined: ${note}` : note) : [])),
  );
  const views = chart && (
    <div role="group" aria-label="View" className="flex gap-1 print:hidden">
      {(['Chart', 'Table'] as const).map((name) => (
        <Button key={name} small tone="quiet" aria-pressed={view === name} onClick={() => setView(name)}>
          {name}
        </Button>
      ))}
    </div>
  );
  return (
    <Section title={table.title} action={views}>
      {chart && view === 'Chart' ? (
        <Suspense fallback={<div className="border-line bg-panel h-64 rounded-lg border" />}>
          <ChartView table={table} chart={chart} onOpen={onOpen} />
        </Suspense>
      ) : (
        <TableView table={table} onOpen={onOpen} />
      )}
      {table.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      {table.notes.length + remarks.length > 0 && (
        <p className="text-quiet written text-xs">{[...table.notes, ...new Set(remarks)].join(' ')}</p>
      )}
    </Section>
  );
}
