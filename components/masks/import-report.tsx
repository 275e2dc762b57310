import clsx from 'clsx';
import type { ReactNode } from 'react';
import { useAction } from '@/lib/client/api';
import { masksApi, type MaskImport } from '@/lib/contracts/masks';
import { Button } from '../ui/button';
import { CARD_CLASS } from '../ui/layout';
import { ErrorNotice, Notice } from '../ui/notice';
import { ProgressBar } from '../ui/progress-bar';
import { count } from '../ui/wording';

function summary({ kind, hasEnded, scans, stored, unchanged, refused, unmatched }: MaskImport): string {
  if (!hasEnded)
    return scans === null
      ? 'Finding each file’s scan…'
      : `Measuring: ${stored + unchanged + refused} of ${count(scans, 'scan')}`;
  return [
    `Added ${kind} masks to ${count(stored, 'scan')}.`,
    unchanged > 0 && `${count(unchanged, 'scan')} had these already.`,
    refused > 0 && `Those of ${count(refused, 'scan')} were refused.`,
    unmatched > 0 && `No scan was found for ${count(unmatched, 'file')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** How the latest upload is going, or how it went. */
export function ImportReport({ studyId, report }: { studyId: string; report: MaskImport }): ReactNode {
  const dismiss = useAction(masksApi.dismissImport);
  const { id: maskImportId, hasEnded, scans, stored, unchanged, refused, notes, error } = report;
  return (
    <section aria-label="Latest upload" className={clsx(CARD_CLASS, 'grid gap-3')}>
      <div className="flex items-center gap-3">
        <p role="status" className={hasEnded ? 'flex-1' : 'shrink-0'}>
          {summary(report)}
        </p>
        {!hasEnded && (
          <ProgressBar label="Measuring" fraction={(stored + unchanged + refused) / (scans ?? 1)} />
        )}
        <Button small disabled={dismiss.isPending} onClick={() => dismiss.mutate({ studyId, maskImportId })}>
          {hasEnded ? 'Dismiss' : 'Stop'}
        </Button>
      </div>
      <ErrorNotice error={dismiss.error} />
      {error && <Notice tone="bad">{error}</Notice>}
      {notes.length > 0 && (
        <ul
          tabIndex={0}
          aria-label="Refusals and warnings"
          className="grid max-h-64 gap-1 overflow-y-auto text-xs"
        >
          {notes.map(({ isRefusal, text }, place) => (
            <li key={place} className="written">
              <b className={clsx('font-semibold', isRefusal ? 'text-bad' : 'text-warn')}>
                {isRefusal ? 'Not added.' : 'Note.'}
              </b>{' '}
              {text}
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
