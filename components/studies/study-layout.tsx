'use client';

import Link from 'next/link';
import { useParams, usePathname } from 'next/navigation';
import { createContext, useContext, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import type { User } from '@/lib/contracts/accounts';
import { studiesApi, type Study } from '@/lib/contracts/studies';
import { READER_ROLES } from '@/lib/domain/study/roles';
import { useUser } from '../account/signed-in';
import { PageFrame } from '../shell/page-frame';
import { Loaded } from '../ui/loaded';
import { Badge, Notice } from '../ui/notice';
import { Content } from '../ui/skip-link';
import { count } from '../ui/wording';

const StudyContext = createContext<Study | null>(null);

export function useStudy(): Study {
  const study = useContext(StudyContext);
  if (!study) throw new Error("useStudy needs one of a study's pages.");
  return study;
}

/** In the order of a study's course. Each is a page under the study, named in lower case. */
export function tabsOf({ roles, isDemo }: Study, user: User): string[] {
  const isPi = roles.includes('pi');
  const offered = {
    Worklist: READER_ROLES.some((role) => roles.includes(role)),
    Import: isPi && !isDemo,
    Patients: isPi,
    Masks: isPi,
    Benchmarks: isPi || roles.includes('annotator'),
    Questions: isPi || roles.includes('annotator'),
    Protocol: isPi,
    People: isPi || user.isAdmin,
    Schedule: isPi,
    Results: isPi,
    Cases: isPi,
    Adjudication: isPi || roles.includes('adjudicator'),
    Releases: isPi,
    Leaderboard: isPi || roles.includes('adjudicator'),
    Audit: isPi,
  };
  return Object.entries(offered).flatMap(([tab, isOffered]) => (isOffered ? [tab] : []));
}

export function StudyLayout({ children }: { children: ReactNode }): ReactNode {
  const { studyId } = useParams<{ studyId: string }>();
  const user = useUser();
  const page = usePathname().split('/')[3];
  const query = useApi(
    studiesApi.get,
    { studyId },
    { refetchInterval: ({ state }) => (state.data?.casesComing ? 1500 : false) },
  );
  return (
    <PageFrame>
      <Loaded query={query}>
        {(study) => (
          <StudyContext value={study}>
            <div className="border-line grid gap-3 border-b">
              <h1 className="written flex items-center gap-3 text-xl font-semibold">
                {study.name}
                {study.isDemo && <Badge warn>Synthetic data</Badge>}
              </h1>
              <nav aria-label="Study" className="flex flex-wrap gap-x-4 gap-y-2">
                {tabsOf(study, user).map((tab) => (
                  <Link
                    key={tab}
                    // Each page is rendered on request, so a prefetch of every tab would cost the server as many.
                    prefetch={false}
                    href={`/studies/${studyId}/${tab.toLowerCase()}`}
                    aria-current={page === tab.toLowerCase() ? 'page' : undefined}
                    className="text-quiet hover:text-ink aria-[current]:border-accent aria-[current]:text-ink -mb-px border-b-2 border-transparent pb-2 font-medium"
                  >
                    {tab}
                  </Link>
                ))}
              </nav>
            </div>
            {study.casesComing > 0 && (
              <Notice>
                Drawing the synthetic scans: {count(study.casesComing, 'case')} to come, a few seconds each.
              </Notice>
            )}
            <Content>{children}</Content>
          </StudyContext>
        )}
      </Loaded>
    </PageFrame>
  );
}
