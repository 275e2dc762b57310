'use client';

import { Download } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { requestFor } from '@/lib/contracts/endpoint';
import { resultsApi, type Results } from '@/lib/contracts/results';
import { ROLE_LABELS } from '@/lib/domain/study/roles';
import { useStudy } from '../studies/study-layout';
import { buttonClass } from '../ui/button';
import { Empty, Section, Table } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Badge, Notice } from '../ui/notice';
import { ProgressBar } from '../ui/progress-bar';
import { count, moment } from '../ui/wording';
import { AgreementTables } from './agreement-tables';
import { Distributions } from './distributions';

const REFRESH_MS = 10_000;

function Progress({ readers }: Pick<Results, 'readers'>): ReactNode {
  return (
    <Table head={['Reader', 'Role', 'Submitted', 'In progress', 'Read with DeltaMed', 'Last saved']}>
      {readers.map(({ id, name, kind, role, assigned, started, submitted, aided, savedAt }) => (
        <tr key={id + role}>
          <th scope="row" className="written font-medium">
            {name} {kind === 'simulated' && <Badge warn>Simulated</Badge>}
          </th>
          <td>{ROLE_LABELS[role]}</td>
          <td>
            <div className="grid w-52 grid-cols-[1fr_5rem] items-center gap-3 whitespace-nowrap tabular-nums">
              <ProgressBar label={`Progress of ${name}`} fraction={submitted / assigned} />
              {submitted} of {assigned}
            </div>
          </td>
          <td>{started}</td>
          <td>{aided}</td>
          <td className="text-quiet">{moment(savedAt)}</td>
        </tr>
      ))}
    </Table>
  );
}

function Dashboard({ results }: { results: Results }): ReactNode {
  const { id: studyId, cases, isDemo } = useStudy();
  const { readers, rubric, withheldCases } = results;
  if (readers.length === 0) {
    const [page, advice] =
      cases === 0 ? ['import', 'Import a pair of scans'] : ['people', 'Invite physicians'];
    return (
      <Empty>
        There is nothing to read yet.
        {!isDemo && (
          <Link href={`/studies/${studyId}/${page}`} className={buttonClass('primary')}>
            {advice}
          </Link>
        )}
      </Empty>
    );
  }
  const download = withheldCases === 0 && (
    <a href={requestFor(resultsApi.exportCsv, { studyId }).url} download className={buttonClass()}>
      <Download aria-hidden /> Export CSV
    </a>
  );
  return (
    <>
      {withheldCases > 0 && (
        <Notice tone="warn">
          You also read in this study. The ratings below leave out {count(withheldCases, 'case')} that you
          have yet to submit, and the export waits until you have.
        </Notice>
      )}
      {readers.some(({ kind }) => kind === 'simulated') && (
        <Notice tone="warn">These figures include simulated readers, whose answers were made by code.</Notice>
      )}
      <Section title="Progress" action={download}>
        <Progress readers={readers} />
      </Section>
      {rubric.some(({ distributions }) => distributions.length > 0) ? (
        <>
          <Distributions results={results} />
          <AgreementTables rubric={rubric} />
        </>
      ) : (
        <Empty>Ratings and agreement appear here as physicians submit their reads.</Empty>
      )}
    </>
  );
}

export function ResultsPage(): ReactNode {
  const query = useApi(resultsApi.results, { studyId: useStudy().id }, { refetchInterval: REFRESH_MS });
  return <Loaded query={query}>{(results) => <Dashboard results={results} />}</Loaded>;
}
