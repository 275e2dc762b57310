import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Dispute } from '@/lib/contracts/adjudication';
import type { Part } from '@/lib/domain/adjudication/part';
import type { Evidence } from '@/lib/domain/measurement/evidence';
import type { ResponseValue } from '@/lib/domain/study/response';
import { Badge } from '../ui/notice';
import { EvidenceSummary } from '../viewer/evidence-summary';
import { briefly } from './wording-edits';

export interface ComparedPart {
  part: Part;
  isDisputed: boolean;
  /** The decision so far, in words; null while there is none. */
  decided: string | null;
}

interface ComparisonProps {
  dispute: Dispute;
  rows: ComparedPart[];
  intervalDays: number | null;
  onTake(parts: Part[], from: ResponseValue): void;
  onShow(evidence: Evidence): void;
}

/** An annotator's "I cannot tell" is no verdict to take. */
export const canBeTaken = (value: ResponseValue): boolean =>
  value.kind !== 'curation' || value.verdict !== 'escalated';

/** The reads side by side, a row for each part. A click on an answer takes it into the decision. */
export function Comparison({ dispute, rows, intervalDays, onTake, onShow }: ComparisonProps): ReactNode {
  const { reads } = dispute;
  const comments = reads.map(({ value }) => ('comment' in value ? value.comment.trim() : ''));
  const columns = reads.length + 1;
  return (
    <table className="w-full table-fixed text-left text-[0.8125rem] [&_:is(td,th)]:p-0.5 [&_td]:align-top">
      <thead>
        <tr className="align-bottom">
          {reads.map(({ label, value, isSimulated, isAided }) => (
            <th key={label} scope="col">
              <div className="flex flex-wrap items-center gap-1 px-1">
                {label}
                {isSimulated && <Badge warn>Simulated</Badge>}
                {isAided && <Badge warn>Saw DeltaMed</Badge>}
                {rows.length > 1 && (
                  <button
                    aria-label={`Take all of ${label}`}
                    className="text-accent min-h-6 text-xs font-normal hover:underline"
                    onClick={() =>
                      onTake(
                        rows.map(({ part }) => part),
                        value,
                      )
                    }
                  >
                    Take all
                  </button>
                )}
              </div>
            </th>
          ))}
          <th scope="col">
            <span className="flex min-h-6 items-center px-1">Decision</span>
          </th>
        </tr>
      </thead>
      {rows.map(({ part, isDisputed, decided }) => (
        <tbody key={part.key} aria-label={part.label} data-disputed={isDisputed || undefined}>
          <tr>
            <th
              scope="rowgroup"
              colSpan={columns}
              className={clsx(
                'written pt-2! text-xs',
                isDisputed ? 'text-warn font-semibold' : 'text-quiet font-normal',
              )}
            >
              {part.label}
              {isDisputed && ' · they differ'}
            </th>
          </tr>
          <tr>
            {reads.map(({ label, value }) => {
              const said = part.said(value);
              const shown = said && briefly(dispute, part, said);
              return (
                <td key={label}>
                  <button
                    aria-label={`${label}: ${shown ?? 'not asked'}`}
                    aria-pressed={said !== null && said === decided}
                    disabled={said === null || !canBeTaken(value)}
                    onClick={() => onTake([part], value)}
                    className="written border-line bg-raised enabled:hover:border-edge aria-pressed:border-accent w-full rounded-md border px-2 py-1 text-left"
                  >
                    {shown ?? '—'}
                  </button>
                  {part.evidence?.(value)?.map((evidence) => (
                    <EvidenceSummary
                      key={evidence.number}
                      evidence={evidence}
                      intervalDays={intervalDays}
                      onShow={onShow}
                    />
                  ))}
                </td>
              );
            })}
            <td>
              <div
                data-decision
                className={clsx(
                  'written rounded-md border px-2 py-1',
                  decided === null ? 'border-warn/60 text-warn border-dashed' : 'border-accent bg-accent/15',
                )}
              >
                {decided === null ? 'To decide' : briefly(dispute, part, decided)}
              </div>
            </td>
          </tr>
        </tbody>
      ))}
      {comments.some(Boolean) && (
        <tbody aria-label="Comments">
          <tr>
            <th scope="rowgroup" colSpan={columns} className="text-quiet pt-2! text-xs font-normal">
              Comments
            </th>
          </tr>
          <tr>
            {comments.map((comment, place) => (
              <td key={place} className="written px-2! italic">
                {comment}
              </td>
            ))}
          </tr>
        </tbody>
      )}
    </table>
  );
}
