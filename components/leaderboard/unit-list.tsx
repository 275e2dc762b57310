import { keepPreviousData } from '@tanstack/react-query';
import clsx from 'clsx';
import { X } from 'lucide-react';
import Link from 'next/link';
import { useEffect, useState, type ComponentType, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import {
  leaderboardApi,
  UNITS_A_PAGE,
  type RunDetails,
  type ScoredUnit,
  type UNIT_FILTERS,
  type UNIT_ORDERS,
} from '@/lib/contracts/leaderboard';
import { traceHref } from '../agents/trace-summary';
import { Button } from '../ui/button';
import { Pick } from '../ui/controls';
import { CARD_CLASS, Empty, Section } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Badge, Notice } from '../ui/notice';
import { Pager } from '../ui/pager';
import { count } from '../ui/wording';
import type { UnitViewProps } from './benchmark-view';
import { figureText } from './figure';
import { JudgedUnit, Overrule } from './overrule';
import { VIEWS } from './views';

function UnitCard({ studyId, run, unit }: { studyId: string; run: RunDetails; unit: ScoredUnit }): ReactNode {
  const View = VIEWS[run.benchmark]?.Unit as ComponentType<UnitViewProps> | undefined;
  const metric = run.result?.metrics[0];
  return (
    <article aria-label={unit.name} className={clsx(CARD_CLASS, 'grid gap-3')}>
      <header className="flex flex-wrap items-baseline gap-x-3 gap-y-1">
        <h3 className="written font-semibold">{unit.name}</h3>
        <span className="text-quiet text-xs">{unit.patient}</span>
        {unit.prediction === null && (
          <Badge warn>{unit.failure === null ? 'No prediction' : 'The call failed'}</Badge>
        )}
        <span className="flex-1" />
        {unit.hasTrace && (
          <Link
            href={traceHref(studyId, run.id, unit.predictionId)}
            prefetch={false}
            className="text-accent hover:underline"
          >
            Trace
          </Link>
        )}
        {metric && unit.score !== null && (
          <span className="tabular-nums">
            <span className="text-quiet text-xs">{metric.label}</span> {figureText(unit.score, metric)}
          </span>
        )}
      </header>
      {unit.failure !== null && <Notice tone="warn">{unit.failure}</Notice>}
      {View && unit.detail !== null && (
        <JudgedUnit value={{ studyId, runId: run.id, unit }}>
          <View {...unit} studyId={studyId} Overrule={Overrule} />
        </JudgedUnit>
      )}
    </article>
  );
}

interface Props {
  studyId: string;
  run: RunDetails;
  unitName: string;
  group: string | undefined;
  onAllGroups(): void;
}

export function UnitList({ studyId, run, unitName, group, onAllGroups }: Props): ReactNode {
  const [show, setShow] = useState<(typeof UNIT_FILTERS)[number]>('all');
  const [order, setOrder] = useState<(typeof UNIT_ORDERS)[number]>('worst');
  const [turned, setTurned] = useState({ list: '', page: 1 });
  const list = [show, order, group].join();
  const page = turned.list === list ? turned.page : 1;
  const query = useApi(
    leaderboardApi.units,
    { studyId, runId: run.id, show, order, group, page },
    { placeholderData: keepPreviousData },
  );
  const { refetch } = query;
  useEffect(() => {
    if (run.state === 'scored') void refetch({ cancelRefetch: false });
  }, [run.state, refetch]);
  const { missing = 0, failed = 0, judged = 0 } = run.result?.counts ?? {};
  return (
    <Section title={`Each ${unitName}`}>
      <div className="flex flex-wrap items-end gap-3">
        <Pick
          label="Show"
          value={show}
          options={[
            ['all', 'All'],
            ['missing', `Without a prediction (${missing})`],
            ['failed', `Failed calls (${failed})`],
            ['judged', `Judged by people (${judged})`],
          ]}
          onChange={(chosen) => setShow(chosen)}
        />
        <Pick
          label="Order"
          value={order}
          options={[
            ['worst', 'Worst first'],
            ['best', 'Best first'],
            ['release', 'As in the release'],
          ]}
          onChange={(chosen) => setOrder(chosen)}
        />
        {group && (
          <Button aria-label={`Show all, and not only ${group}`} onClick={onAllGroups}>
            {group} <X aria-hidden />
          </Button>
        )}
        {query.data && <span className="text-quiet ml-auto">{count(query.data.total, unitName)}</span>}
      </div>
      <Loaded query={query}>
        {({ units, total }) => (
          <>
            {units.length === 0 && <Empty>There is no such {unitName}.</Empty>}
            {units.map((unit) => (
              <UnitCard key={unit.predictionId} studyId={studyId} run={run} unit={unit} />
            ))}
            <Pager
              page={page}
              total={total}
              perPage={UNITS_A_PAGE}
              onPage={(to) => setTurned({ list, page: to })}
            />
          </>
        )}
      </Loaded>
    </Section>
  );
}
