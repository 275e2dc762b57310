import { useState, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import type { ReadingSource } from '@/lib/contracts/cross-check';
import { deltaApi, type DeltaProgress } from '@/lib/contracts/delta';
import { useStudy } from '../studies/study-layout';
import { TextJobPanel } from '../text-jobs/text-job-panel';
import { Pick } from '../ui/controls';
import { Notice } from '../ui/notice';
import { count } from '../ui/wording';

interface Reading {
  source: ReadingSource;
  name: string;
}

const FROM_REPORTS: Reading = { source: { from: 'reports' }, name: 'The two source reports, differenced' };
const keyOf = ({ source }: Reading): string => JSON.stringify(source);

export function CrossCheckPanel({ progress }: { progress: DeltaProgress }): ReactNode {
  const readings = useApi(deltaApi.readings, { studyId: useStudy().id }).data?.readings;
  const [chosen, setChosen] = useState({ twoStage: '', direct: '' });
  if (!readings) return null;
  const offered = { twoStage: [FROM_REPORTS, ...readings], direct: readings };
  const readingFor = (side: keyof typeof chosen): Reading | undefined =>
    offered[side].find((one) => keyOf(one) === chosen[side]) ?? offered[side].at(0);
  const picker = (side: keyof typeof chosen, label: string): ReactNode => (
    <Pick
      label={label}
      options={offered[side].map((one) => [keyOf(one), one.name])}
      value={keyOf(readingFor(side) ?? FROM_REPORTS)}
      onChange={(key) => setChosen({ ...chosen, [side]: key })}
    />
  );
  return (
    <TextJobPanel
      task="delta-cross-check"
      title="Cross-check"
      action="Cross-check"
      unit="case"
      options={{ twoStage: readingFor('twoStage')?.source, direct: readingFor('direct')?.source }}
      disabled={readings.length === 0}
    >
      <p className="text-quiet">
        Sets two single-date reports, differenced as text, beside a model’s direct reading of the pair, and
        flags the events on which they disagree or which are implausible. A protocol can put those first for
        physicians.
        {progress.crossChecked > 0 &&
          ` ${progress.flagged.toLocaleString('en')} of ${count(progress.crossChecked, 'checked case')} have a flag.`}
      </p>
      {readings.length === 0 ? (
        <Notice>There is nothing to check yet. Write the difference reports, or import a model’s.</Notice>
      ) : (
        <div className="grid grid-cols-2 gap-3 [&_select]:min-w-0">
          {picker('twoStage', 'Two-stage reading')}
          {picker('direct', 'Direct reading')}
        </div>
      )}
    </TextJobPanel>
  );
}
