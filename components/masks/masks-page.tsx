'use client';

import { keepPreviousData } from '@tanstack/react-query';
import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { MASK_CASES_PER_PAGE, masksApi, type ListedScan } from '@/lib/contracts/masks';
import { TIMEPOINT_LABELS } from '@/lib/domain/imaging/volume';
import { MASK_KIND_LABELS, MASK_KINDS, type MaskKind } from '@/lib/domain/masks/mask-set';
import { useStudy } from '../studies/study-layout';
import { Button, buttonClass } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Empty, Section, Table } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Badge } from '../ui/notice';
import { Pager } from '../ui/pager';
import { count } from '../ui/wording';
import { ImportReport } from './import-report';
import { UploadForm } from './upload-form';

function SetCell({ set }: { set: ListedScan['sets'][MaskKind] }): ReactNode {
  if (!set) return <td className="text-quiet">None</td>;
  return (
    <td>
      {count(set.drawn, 'structure')} <span className="text-quiet">· version {set.version}</span>{' '}
      {set.hasWarnings && <Badge warn>Has notes</Badge>}
    </td>
  );
}

export function MasksPage(): ReactNode {
  const { id: studyId, isDemo } = useStudy();
  const [page, setPage] = useState(1);
  const [adding, setAdding] = useState<{ title: string; scanId?: string } | null>(null);
  const query = useApi(
    masksApi.list,
    { studyId, page },
    {
      placeholderData: keepPreviousData,
      refetchInterval: ({ state }) => (state.data?.import?.hasEnded === false ? 1000 : false),
    },
  );
  return (
    <Loaded query={query}>
      {({ cases, total, import: report }) => {
        const isBusy = report?.hasEnded === false;
        const addMany = (
          <Button
            tone="primary"
            disabled={isBusy}
            onClick={() => setAdding({ title: 'Add masks for many scans' })}
          >
            Add masks
          </Button>
        );
        return (
          <Section title="Masks" action={!isDemo && total > 0 && addMany}>
            {report && <ImportReport studyId={studyId} report={report} />}
            {total === 0 ? (
              <Empty>Masks are laid on scans, and this study has none yet. Import its scans first.</Empty>
            ) : (
              <Table
                head={[
                  'Case',
                  'Scan',
                  ...MASK_KINDS.map((kind) => MASK_KIND_LABELS[kind]),
                  <span key="actions" className="sr-only">
                    Actions
                  </span>,
                ]}
              >
                {cases.flatMap(({ id: caseId, label, scans }) =>
                  scans.map(({ id: scanId, timepoint, sets }, place) => {
                    const isPair = scans.length === 2;
                    const name = isPair ? `${label}, ${TIMEPOINT_LABELS[timepoint].toLowerCase()}` : label;
                    return (
                      <tr key={`${caseId} ${timepoint}`}>
                        {place === 0 && (
                          <td rowSpan={scans.length} className="font-medium">
                            {label}
                          </td>
                        )}
                        <td>{isPair ? TIMEPOINT_LABELS[timepoint] : 'Only scan'}</td>
                        {MASK_KINDS.map((kind) => (
                          <SetCell key={kind} set={sets[kind]} />
                        ))}
                        <td className="space-x-2 py-1! text-right">
                          {MASK_KINDS.some((kind) => sets[kind]) && (
                            <Link
                              href={`/masks/${studyId}/${caseId}`}
                              prefetch={false}
                              aria-label={`Open the masks of ${name}`}
                              className={buttonClass('plain', true)}
                            >
                              Open
                            </Link>
                          )}
                          {!isDemo && (
                            <Button
                              small
                              tone="quiet"
                              aria-label={`Add masks to ${name}`}
                              disabled={isBusy}
                              onClick={() => setAdding({ title: `Add masks to ${name}`, scanId })}
                            >
                              Add…
                            </Button>
                          )}
                        </td>
                      </tr>
                    );
                  }),
                )}
              </Table>
            )}
            <Pager page={page} total={total} perPage={MASK_CASES_PER_PAGE} onPage={setPage} />
            <Dialog title={adding?.title ?? ''} open={adding !== null} onClose={() => setAdding(null)}>
              <UploadForm studyId={studyId} scanId={adding?.scanId} onSent={() => setAdding(null)} />
            </Dialog>
          </Section>
        );
      }}
    </Loaded>
  );
}
