'use client';

import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { call, useApi } from '@/lib/client/api';
import { curationApi, type Scope } from '@/lib/contracts/curation';
import { useStudy } from '../studies/study-layout';
import { Button } from '../ui/button';
import { Empty, Section } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { ErrorNotice } from '../ui/notice';
import { BulkBar } from './bulk-bar';
import { BulkProgress, useBulkActions } from './bulk-progress';
import { FilterBar, StatusFilter } from './filter-bar';
import { QuestionList, type Picked } from './question-list';
import { useQuestionFilter } from './use-question-filter';

const NONE_PICKED: Picked = new Map();

function Questions({ scope }: { scope: Scope }): ReactNode {
  const studyId = useStudy().id;
  const { filter, typed, change } = useQuestionFilter();
  const { status, ...others } = filter;
  const list = useInfiniteQuery({
    queryKey: [curationApi.questions.path, { studyId, scope, filter }],
    initialPageParam: 0,
    queryFn: ({ pageParam: after, signal }) =>
      call(curationApi.questions, { studyId, scope, ...filter, after }, signal),
    getNextPageParam: ({ next }) => next ?? undefined,
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
  });
  // Counting reads every question, so the first page goes ahead of it.
  const isListed = list.isSuccess && !list.isPlaceholderData;
  const counting = useApi(
    curationApi.counts,
    { studyId, scope, ...others },
    { enabled: isListed, refetchOnWindowFocus: false },
  );
  const counts = counting.isFetching ? null : (counting.data?.counts ?? null);
  const bulkActions = useBulkActions(scope);

  // Ticks hold only for the filter under which they were made.
  const filterKey = JSON.stringify(filter);
  const [ticks, setTicks] = useState({ filterKey, picked: NONE_PICKED });
  const picked = ticks.filterKey === filterKey ? ticks.picked : NONE_PICKED;
  const pick = (next: Picked): void => setTicks({ filterKey, picked: next });
  const isFiltered = Object.values(filter).some(Boolean);
  return (
    <>
      <FilterBar filter={typed} onChange={change} />
      <StatusFilter
        scope={scope}
        status={status}
        counts={counts}
        onChange={(next) => change({ status: next })}
      />
      {bulkActions.length > 0 && <BulkProgress actions={bulkActions} />}
      <Loaded query={list}>
        {({ pages }) =>
          pages[0].cases.length === 0 ? (
            <Empty>
              {isFiltered
                ? 'No question matches.'
                : scope === 'mine'
                  ? 'You have no questions to curate yet.'
                  : 'This study has no questions. Import a table of FineBench or SpatialVQA questions.'}
            </Empty>
          ) : (
            <div aria-busy={!isListed} className="grid gap-3 aria-busy:opacity-50">
              <BulkBar
                scope={scope}
                filter={filter}
                counts={counts}
                picked={picked}
                onStarted={() => pick(NONE_PICKED)}
              />
              <QuestionList
                scope={scope}
                cases={pages.flatMap(({ cases }) => cases)}
                picked={picked}
                onPick={pick}
              />
              <ErrorNotice error={list.error ?? counting.error} />
              {list.hasNextPage && (
                <Button disabled={list.isFetching} onClick={() => void list.fetchNextPage()}>
                  More cases
                </Button>
              )}
            </div>
          )
        }
      </Loaded>
    </>
  );
}

export function QuestionsPage(): ReactNode {
  const { roles } = useStudy();
  const isAnnotator = roles.includes('annotator');
  const [scope, setScope] = useState<Scope>(isAnnotator ? 'mine' : 'study');
  const other = isAnnotator && roles.includes('pi') && (
    <Button small onClick={() => setScope(scope === 'mine' ? 'study' : 'mine')}>
      {scope === 'mine' ? 'Show the whole study, which locks your reads' : 'Show your own queue'}
    </Button>
  );
  return (
    <Section title={scope === 'mine' ? 'Your questions' : 'All questions'} action={other}>
      <Questions key={scope} scope={scope} />
    </Section>
  );
}
