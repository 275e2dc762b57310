'use client';

import { useParams } from 'next/navigation';
import { useMemo, useRef, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { caseImagesApi } from '@/lib/contracts/case-images';
import { resultsApi, type CaseReads } from '@/lib/contracts/results';
import type { Evidence } from '@/lib/domain/measurement/evidence';
import { Section } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { CaseViewer, type CaseViewerHandle } from '../viewer/case-viewer';
import { ReadsTable } from './reads-table';

function ImagesAndReads({
  input,
  caseReads,
}: {
  input: { studyId: string; caseId: string };
  caseReads: CaseReads;
}): ReactNode {
  const images = useApi(caseImagesApi.ofCase, input);
  const [frame, viewer] = [useRef<HTMLElement>(null), useRef<CaseViewerHandle>(null)];
  const evidence = useMemo(
    () =>
      caseReads.reads.flatMap(({ id, reader }) =>
        caseReads.lines.flatMap((line) =>
          (line.evidence[id] ?? []).map((each) => ({ label: reader.name, evidence: each })),
        ),
      ),
    [caseReads],
  );
  function show(chosen: Evidence): void {
    frame.current?.scrollIntoView({ block: 'nearest' });
    viewer.current?.show(chosen);
  }
  return (
    // Wider than other pages, since images need the room.
    <div className="grid w-[calc(100vw-4rem)] grid-cols-1 gap-6 justify-self-center min-[1800px]:grid-cols-[3fr_2fr]">
      <section
        ref={frame}
        aria-label={`${caseReads.label}: images`}
        className="border-line grid h-[70vh] min-h-96 min-w-0 grid-cols-1 grid-rows-1 overflow-hidden rounded-lg border min-[1800px]:sticky min-[1800px]:top-4 min-[1800px]:h-[78vh]"
      >
        <Loaded query={images}>
          {(found) => <CaseViewer key={input.caseId} ref={viewer} images={found} evidence={evidence} />}
        </Loaded>
      </section>
      <Section title={`${caseReads.label}: the reads side by side`}>
        <ReadsTable {...caseReads} intervalDays={images.data?.intervalDays ?? null} onShow={show} />
      </Section>
    </div>
  );
}

export function CaseReadsPage(): ReactNode {
  const { studyId, caseId } = useParams<{ studyId: string; caseId: string }>();
  const input = { studyId, caseId };
  return (
    <Loaded query={useApi(resultsApi.caseReads, input)}>
      {(caseReads) => <ImagesAndReads input={input} caseReads={caseReads} />}
    </Loaded>
  );
}
