import type { ReactNode } from 'react';
import type { Stratifier } from '@/lib/domain/study/design';
import { Count, Pick, Tick } from '../ui/controls';
import { Part, ROW_CLASS } from './part';
import type { Editing } from './use-draft';

const BY_LABEL: [Stratifier, string] = ['label', 'A label at follow-up'];

export function SamplePart({
  design,
  setDesign,
  splits,
  labels,
}: Editing & { splits: string[]; labels: string[] }): ReactNode {
  return (
    <Part title="Cases and readers">
      <div className={ROW_CLASS}>
        <Count
          label="Sample size"
          blank="All"
          min={1}
          max={1_000_000}
          value={design.sampleSize}
          onChange={(sampleSize) => setDesign({ sampleSize })}
        />
        <Count
          label="Readers for each case"
          blank="All"
          min={1}
          max={100}
          value={design.readersPerCase}
          onChange={(readersPerCase) => setDesign({ readersPerCase })}
        />
        <Count
          label="Seed"
          hint="The same seed draws the same cases and order."
          min={0}
          max={999_999_999}
          value={design.seed}
          onChange={(seed) => setDesign({ seed: seed ?? 0 })}
        />
        <Pick
          label="Allocation"
          options={[
            ['balanced', 'Dealt out evenly'],
            ['pool', 'Taken from a pool'],
          ]}
          value={design.allocation}
          onChange={(allocation) => setDesign({ allocation, ...(allocation === 'pool' && { repeats: 0 }) })}
        />
        <Pick
          label="Stratify by"
          options={[
            ['none', 'Nothing'],
            ['changeType', 'Weightiest change'],
            ['interval', 'Interval'],
            ['split', 'Split'],
            ...(labels.length > 0 ? [BY_LABEL] : []),
          ]}
          value={design.stratifyBy}
          onChange={(stratifyBy) =>
            setDesign({ stratifyBy, strataLabel: stratifyBy === 'label' ? labels[0] : null })
          }
        />
        {design.stratifyBy === 'label' && (
          <Pick<string | null>
            label="Label"
            options={labels.map((label) => [label, label])}
            value={design.strataLabel}
            onChange={(strataLabel) => setDesign({ strataLabel })}
          />
        )}
        {design.stratifyBy !== 'none' && (
          <Pick
            label="Strata get"
            options={[
              ['proportional', 'Proportional shares'],
              ['equal', 'Equal shares'],
            ]}
            value={design.strataShares}
            onChange={(strataShares) => setDesign({ strataShares })}
          />
        )}
        {(splits.length > 0 || design.split !== null) && (
          <Pick<string | null>
            label="From the split"
            options={[[null, 'Any'], ...splits.map((split): [string, string] => [split, split])]}
            value={design.split}
            onChange={(split) => setDesign({ split })}
          />
        )}
      </div>
      <div className="flex flex-wrap gap-x-5 gap-y-1">
        <Tick
          label="One case for each patient"
          value={design.onePerPatient}
          onChange={(onePerPatient) => setDesign({ onePerPatient })}
        />
        <Tick
          label="Only cases with scans"
          value={design.needsScans}
          onChange={(needsScans) => setDesign({ needsScans })}
        />
      </div>
    </Part>
  );
}
