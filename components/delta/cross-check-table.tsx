import type { ReactNode } from 'react';
import type { CrossCheck } from '@/lib/contracts/cross-check';
import type { ChangeEvent } from '@/lib/domain/benchmarks/delta/change-event';
import { describeEngine } from '@/lib/domain/text-provenance';
import { Flags } from '../review/event-flags';
import { ChangeTypeTag } from '../ui/change-type';
import { Table } from '../ui/layout';

const cell = (event: ChangeEvent | null): ReactNode => (
  <td className="written w-1/3">
    {event ? (
      <span className="flex items-center gap-2">
        <ChangeTypeTag type={event.type} /> {event.text}
      </span>
    ) : (
      <span className="text-quiet">—</span>
    )}
  </td>
);

export function CrossCheckTable({
  check: { twoStage, direct, rows, provenance },
}: {
  check: CrossCheck;
}): ReactNode {
  return (
    <section aria-label="The two readings" className="grid gap-1">
      <Table head={[`Two-stage: ${twoStage.name}`, `Direct: ${direct.name}`, 'Flags']}>
        {rows.map((row, place) => (
          <tr key={place}>
            {cell(row.twoStage)}
            {cell(row.direct)}
            <td>
              <Flags flags={row.flags} />
            </td>
          </tr>
        ))}
      </Table>
      <p className="text-quiet written text-xs">
        {rows.length === 0 && 'Neither reading has an event. '}Cross-checked by: {describeEngine(provenance)}.
      </p>
    </section>
  );
}
