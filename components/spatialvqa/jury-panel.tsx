import { Download, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction, useApi } from '@/lib/client/api';
import { requestFor } from '@/lib/contracts/endpoint';
import type { RunDetails } from '@/lib/contracts/leaderboard';
import type { MetricInfo } from '@/lib/contracts/run-format';
import { spatialApi } from '@/lib/contracts/spatialvqa';
import { BUILT_IN_JUDGE } from '@/lib/domain/benchmarks/spatialvqa/scoring/jury';
import { Figure } from '../leaderboard/figure';
import { useStudy } from '../studies/study-layout';
import { TextJobPanel } from '../text-jobs/text-job-panel';
import { Button, buttonClass } from '../ui/button';
import { Section, Table } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Badge, ErrorNotice } from '../ui/notice';
import { count } from '../ui/wording';
import { JudgeUpload } from './judge-upload';

const SHARE: MetricInfo = { key: '', label: '', range: [0, 1], lowerIsBetter: false, isMinor: false };

export function JuryPanel({
  studyId,
  run,
  onChange,
}: {
  studyId: string;
  run: RunDetails;
  onChange(): void;
}): ReactNode {
  const inRun = { studyId, runId: run.id };
  const isPi = useStudy().roles.includes('pi');
  const answers = run.result?.counts.predictions ?? 0;
  const query = useApi(spatialApi.judges, inRun);
  const remove = useAction(spatialApi.removeJudge);
  const files = (
    <a href={requestFor(spatialApi.exportFiles, inRun).url} download className={buttonClass()}>
      <Download aria-hidden /> In the authors’ formats
    </a>
  );
  return (
    <Section title="Judges" action={files}>
      <Loaded query={query}>
        {({ judges, judgedByPhysicians }) => {
          const seated = judges.filter(({ isOnJury }) => isOnJury).length;
          return (
            <>
              <p className="text-quiet">
                {seated === 0
                  ? 'There is no jury yet. The built-in judge’s own figure counts its abstentions as wrong.'
                  : `A jury of ${seated}: an answer needs ${count(Math.floor(seated / 2) + 1, 'vote')}, and an undecided one counts as wrong.`}{' '}
                Physicians have judged {count(judgedByPhysicians, 'answer')} blind.
              </p>
              <Table
                head={[
                  'Judge',
                  'Correct',
                  'Wrong',
                  'Undecided',
                  'Agrees with physicians',
                  'Cohen’s κ',
                  'Compared',
                  '',
                ]}
              >
                {judges.map(({ name, isOnJury, right, wrong, undecided, agreement, kappa }) => (
                  <tr key={name} className="align-top">
                    <th scope="row" className="written font-normal">
                      {name}{' '}
                      {!isOnJury && (
                        <Badge>
                          Not on the jury
                          {right + wrong + undecided < answers &&
                            `: it has seen ${right + wrong + undecided} of ${answers}`}
                        </Badge>
                      )}
                    </th>
                    {[right, wrong, undecided].map((votes, place) => (
                      <td key={place} className="tabular-nums">
                        {votes.toLocaleString('en')}
                      </td>
                    ))}
                    {[agreement, kappa].map((statistic, place) => (
                      <td key={place}>
                        <Figure statistic={judgedByPhysicians > 0 ? statistic : undefined} metric={SHARE} />
                      </td>
                    ))}
                    <td className="tabular-nums">{agreement.estimate === null ? 0 : agreement.n}</td>
                    <td>
                      {isPi && (isOnJury || name !== BUILT_IN_JUDGE) && (
                        <Button
                          small
                          tone="quiet"
                          aria-label={`Take ${name} off the jury`}
                          onClick={() =>
                            confirm(`Take ${name} off the jury, and delete its votes?`) &&
                            remove.mutate({ ...inRun, judge: name })
                          }
                        >
                          <X aria-hidden />
                        </Button>
                      )}
                    </td>
                  </tr>
                ))}
              </Table>
            </>
          );
        }}
      </Loaded>
      <ErrorNotice error={remove.error} />
      {isPi && (
        <div className="grid gap-3 lg:grid-cols-2">
          <TextJobPanel
            task="spatialvqa-judge"
            subject={run.id}
            title="Add an engine to the jury"
            action="Judge"
            unit="answer"
          />
          <JudgeUpload {...inRun} onChange={onChange} />
        </div>
      )}
    </Section>
  );
}
