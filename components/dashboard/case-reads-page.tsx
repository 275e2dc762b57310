'use client';

import { useParams } from 'next/navigation';
import { Fragment, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { resultsApi, type CaseReads } from '@/lib/contracts/results';
import { ROLE_LABELS } from '@/lib/domain/study/roles';
import { Empty, Section, Table } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Badge } from '../ui/notice';
import { ReadStateTag } from '../ui/read-state';

function Reads({ reads: all, lines }: CaseReads): ReactNode {
  const reads = all.filter(({ state }) => state !== 'new');
  if (lines.length === 0) return <Empty>Nobody has answered anything in this case yet.</Empty>;
  const head = reads.map(({ id, reader, role, state }) => (
    <span key={id} className="grid justify-items-start gap-0.5">
      <span className="text-ink written text-sm font-semibold">{reader.name}</span>
      <span>
        {ROLE_LABELS[role]} · <ReadStateTag state={state} />{' '}
        {reader.kind === 'simulated' && <Badge warn>Simulated</Badge>}
      </span>
    </span>
  ));
  return (
    <Table head={['Item', ...head]}>
      {lines.map(({ section, prompt, referenceAnswer, answers }, place) => (
        <Fragment key={place}>
          {section !== lines[place - 1]?.section && (
            <tr className="bg-raised">
              <th scope="colgroup" colSpan={reads.length + 1} className="text-xs">
                {section}
              </th>
            </tr>
          )}
          <tr className="align-top">
            <th scope="row" className="written w-[22rem] font-normal">
              {prompt}
              {referenceAnswer && (
                <span className="text-quiet block text-xs">Reference: {referenceAnswer}</span>
              )}
            </th>
            {reads.map(({ id }) => (
              <td key={id} className="written">
                {answers[id] ?? <span className="text-quiet">—</span>}
              </td>
            ))}
          </tr>
        </Fragment>
      ))}
    </Table>
  );
}

export function CaseReadsPage(): ReactNode {
  const { studyId, caseId } = useParams<{ studyId: string; caseId: string }>();
  return (
    <Loaded query={useApi(resultsApi.caseReads, { studyId, caseId })}>
      {(caseReads) => (
        <Section title={`${caseReads.label}: the reads side by side`}>
          <Reads {...caseReads} />
        </Section>
      )}
    </Loaded>
  );
}
