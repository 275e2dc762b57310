import { Fragment, type ReactNode } from 'react';
import type { CaseReads } from '@/lib/contracts/results';
import type { Evidence } from '@/lib/domain/measurement/evidence';
import { PURPOSE_LABELS } from '@/lib/domain/study/design';
import { ROLE_LABELS } from '@/lib/domain/study/roles';
import { Empty, Table } from '../ui/layout';
import { Badge } from '../ui/notice';
import { ReadStateTag } from '../ui/read-state';
import { EvidenceSummary } from '../viewer/evidence-summary';

type Props = CaseReads & { intervalDays: number | null; onShow(evidence: Evidence): void };

function ReadHeading({ reader, role, state, purpose, remarks }: CaseReads['reads'][number]): ReactNode {
  return (
    <span className="grid justify-items-start gap-0.5">
      <span className="text-ink written text-sm font-semibold">{reader.name}</span>
      <span>
        {ROLE_LABELS[role]} · <ReadStateTag state={state} />{' '}
        {purpose !== 'main' && <Badge>{PURPOSE_LABELS[purpose]}</Badge>}{' '}
        {reader.kind === 'simulated' && <Badge warn>Simulated</Badge>}
      </span>
      <span className="written max-w-64 font-normal">{remarks.join('\n')}</span>
    </span>
  );
}

export function ReadsTable({ reads: all, lines, intervalDays, onShow }: Props): ReactNode {
  const reads = all.filter(({ state, remarks }) => state !== 'new' || remarks.length > 0);
  if (reads.length === 0) return <Empty>Nobody has answered anything in this case yet.</Empty>;
  return (
    <Table head={['Item', ...reads.map((read) => <ReadHeading key={read.id} {...read} />)]}>
      {lines.map(({ section, prompt, referenceAnswer, answers, evidence, differs }, place) => {
        const isText = Object.keys(answers).length === 0;
        return (
          <Fragment key={place}>
            {section !== lines[place - 1]?.section && (
              <tr className="bg-raised">
                <th scope="colgroup" colSpan={reads.length + 1} className="written text-xs">
                  {section}
                </th>
              </tr>
            )}
            <tr className="align-top">
              <th
                scope="row"
                colSpan={isText ? reads.length + 1 : 1}
                className="written w-[22rem] min-w-48 font-normal"
              >
                {prompt} {differs && <Badge warn>Differs</Badge>}
                {referenceAnswer && (
                  <span className="text-quiet block text-xs">Reference: {referenceAnswer}</span>
                )}
              </th>
              {(isText ? [] : reads).map(({ id }) => (
                <td key={id} className="written min-w-28">
                  {answers[id] ?? <span className="text-quiet">—</span>}
                  {evidence[id]?.map((each) => (
                    <EvidenceSummary
                      key={each.id}
                      evidence={each}
                      intervalDays={intervalDays}
                      onShow={onShow}
                    />
                  ))}
                </td>
              ))}
            </tr>
          </Fragment>
        );
      })}
    </Table>
  );
}
