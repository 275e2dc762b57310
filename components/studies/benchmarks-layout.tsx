'use client';

import Link from 'next/link';
import { redirect, usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import type { Study } from '@/lib/contracts/studies';
import { Content } from '../ui/skip-link';
import { useStudy } from './study-layout';

const PAGES = [
  { path: 'delta', title: 'CT-ΔBench', forAnnotators: false },
  { path: 'finebench', title: 'FineBench', forAnnotators: true },
  { path: 'spatialvqa', title: 'SpatialVQA', forAnnotators: false },
  { path: 'tumorvqa', title: 'DeepTumorVQA', forAnnotators: false },
  { path: 'lexicon', title: 'Lexicon', forAnnotators: false },
];

const pagesOf = ({ roles }: Study) =>
  PAGES.filter(({ forAnnotators }) => forAnnotators || roles.includes('pi'));

export function BenchmarksLayout({ children }: { children: ReactNode }): ReactNode {
  const study = useStudy();
  const shown = usePathname().split('/')[4];
  return (
    <>
      <nav aria-label="Benchmarks" className="-mt-2 flex flex-wrap gap-1">
        {pagesOf(study).map(({ path, title }) => (
          <Link
            key={path}
            prefetch={false}
            href={`/studies/${study.id}/benchmarks/${path}`}
            aria-current={shown === path ? 'page' : undefined}
            className="text-quiet hover:text-ink aria-[current]:bg-raised aria-[current]:text-ink aria-[current]:inset-ring-edge aria-[current]:inset-ring rounded-md px-3 py-1.5 font-medium"
          >
            {title}
          </Link>
        ))}
      </nav>
      <Content>{children}</Content>
    </>
  );
}

export function BenchmarksHome(): never {
  const study = useStudy();
  redirect(`/studies/${study.id}/benchmarks/${pagesOf(study)[0].path}`);
}
