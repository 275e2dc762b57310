import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { ReadScan } from '@/lib/contracts/case-images';
import { midlineMm, sideAnswered, sideOfPin } from '@/lib/domain/benchmarks/spatialvqa/pin';
import { patientToIndex } from '@/lib/domain/imaging/grid';
import type { Vec3 } from '@/lib/domain/imaging/vector';
import { builtInLexicon } from '@/lib/domain/lexicon/lexicon';
import { openFrames } from '@/lib/viewer/loading/frames';
import { Notice } from '../ui/notice';

interface PinCheckProps {
  scan: ReadScan;
  pointMm: Vec3;
  number: number;
  question: string;
  answer: string;
}

/** Says so where a pin is on the other side of the body than the answer. It never blocks the answer. */
export default function PinCheck({ scan, pointMm, number, question, answer }: PinCheckProps): ReactNode {
  const { grid } = scan;
  const k = Math.min(grid.size[2] - 1, Math.max(0, Math.round(patientToIndex(grid, pointMm)[2])));
  const { data: midline = null } = useQuery({
    queryKey: ['midline', scan.framesUrl, k],
    staleTime: Infinity,
    async queryFn() {
      const frames = openFrames(scan);
      return midlineMm(await frames.load(k).finally(() => frames.close()), grid, k);
    },
  });
  const pinned = midline === null ? null : sideOfPin(pointMm[0], midline);
  const answered = sideAnswered(question, answer, builtInLexicon());
  if (!pinned || !answered || pinned === answered) return null;
  return (
    <Notice tone="warn">
      Your answer says {answered}, but lesion {number} is on the patient’s {pinned}.
    </Notice>
  );
}
