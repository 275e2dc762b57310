import clsx from 'clsx';
import type { ReactNode } from 'react';
import { cohortApi, type ExamPreview } from '@/lib/contracts/cohort';
import { requestFor } from '@/lib/contracts/endpoint';
import { CHOSEN_EXCLUSIONS, EXCLUSION_LABELS, type PatientChoices } from '@/lib/domain/cohort/cohort';
import { Button } from '../../ui/button';
import { INPUT_CLASS } from '../../ui/field';
import { Badge } from '../../ui/notice';
import { count } from '../../ui/wording';

const SELECT_CLASS = clsx(INPUT_CLASS, 'h-7 max-w-full min-w-0 py-0! text-xs');

function describe({ description, path, kernel, size, spacingMm }: ExamPreview['scans'][number]): string {
  const slices = spacingMm
    ? `${count(size[2], 'slice')}, ${Number(spacingMm[2].toFixed(2))} mm apart`
    : count(size[2], 'slice');
  return [description ?? path.split('/').at(-1), kernel, slices].filter(Boolean).join(' · ');
}

interface ExamTileProps {
  importId: string;
  exam: ExamPreview;
  number: number;
  choose(choices: PatientChoices): void;
  moveEarlier: (() => void) | null;
}

export function ExamTile({ importId, exam, number, choose, moveEarlier }: ExamTileProps): ReactNode {
  const { key, label, date, scanId, scans, stored, findings, excluded, warnings } = exam;
  const scan = scans.find(({ id }) => id === scanId);
  const reasons =
    excluded && !CHOSEN_EXCLUSIONS.includes(excluded) ? [excluded, ...CHOSEN_EXCLUSIONS] : CHOSEN_EXCLUSIONS;
  /** A table's pairs are overruled for the whole import, by another way of pairing. */
  const canTakeIn = !excluded || excluded === 'onlyExam' || CHOSEN_EXCLUSIONS.includes(excluded);
  function chooseScan(id: string): void {
    const excluded = stored ? { [key]: id ? null : ('duplicate' as const) } : {};
    choose({ scans: id ? { [key]: id } : {}, excluded });
  }
  return (
    <li aria-label={`Exam ${number}`} className="flex min-w-0 gap-3">
      <div
        className={clsx(
          'text-quiet grid size-32 shrink-0 place-items-center overflow-hidden rounded-md bg-black text-xs',
          excluded && 'opacity-50',
        )}
      >
        {scanId ? (
          <img
            alt="Its middle slice"
            loading="lazy"
            className="size-full"
            src={requestFor(cohortApi.thumbnail, { importId, scanId }).url}
          />
        ) : stored ? (
          'Scan in the study'
        ) : (
          'No scan'
        )}
      </div>
      <div className="grid min-w-0 content-start justify-items-start gap-1.5">
        <p className="written font-medium">
          {number}. {date ?? label} {stored && <Badge>Already in the study</Badge>}
        </p>
        {scan && scans.length === 1 && !stored ? (
          <p className="written text-xs">{describe(scan)}</p>
        ) : (
          scans.length > 0 && (
            <select
              aria-label="Series"
              className={SELECT_CLASS}
              value={scanId ?? ''}
              onChange={({ target }) => chooseScan(target.value)}
            >
              {stored && <option value="">Keep the scan that the study has</option>}
              {scans.map((each) => (
                <option key={each.id} value={each.id}>
                  {describe(each)}
                </option>
              ))}
            </select>
          )
        )}
        <p className="text-quiet written text-xs">{scan?.path ?? (date && label !== date && label)}</p>
        {findings.length > 0 && <p className="text-quiet written text-xs">Labels: {findings.join(', ')}</p>}
        <div className="flex max-w-full flex-wrap gap-2 empty:hidden">
          {!stored && (
            <select
              aria-label="Use"
              className={clsx(SELECT_CLASS, excluded && 'text-warn')}
              value={excluded ?? ''}
              onChange={({ target }) =>
                choose({
                  excluded: { [key]: CHOSEN_EXCLUSIONS.find((reason) => reason === target.value) ?? null },
                })
              }
            >
              <option value="" disabled={!canTakeIn}>
                Import this exam
              </option>
              {reasons.map((reason) => (
                <option key={reason} value={reason}>
                  Left out: {EXCLUSION_LABELS[reason].toLowerCase()}
                </option>
              ))}
            </select>
          )}
          {moveEarlier && (
            <Button small onClick={moveEarlier}>
              Move earlier
            </Button>
          )}
        </div>
        {warnings.map((warning) => (
          <p key={warning} className="text-warn written text-xs">
            {warning}
          </p>
        ))}
      </div>
    </li>
  );
}
