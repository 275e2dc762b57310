import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction } from '@/lib/client/api';
import { setupApi, type ProtocolOverview } from '@/lib/contracts/setup';
import { PURPOSE_LABELS } from '@/lib/domain/study/design';
import { PLANT_KIND_LABELS, PLANT_KINDS } from '@/lib/domain/study/planted';
import { useStudy } from '../studies/study-layout';
import { ErrorNotice } from '../ui/notice';
import { Count, Ticks } from '../ui/controls';
import { Part, ROW_CLASS } from './part';
import type { Editing } from './use-draft';

function GoldCases({ goldCases }: Pick<ProtocolOverview, 'goldCases'>): ReactNode {
  const studyId = useStudy().id;
  const remove = useAction(setupApi.removeGold);
  return (
    <div className="grid gap-1">
      <h4 className="font-medium">Calibration and gold cases</h4>
      <ul className="flex flex-wrap gap-2 empty:hidden">
        {goldCases.map(({ caseId, caseNumber, purpose, isInUse }) => (
          <li
            key={caseId}
            className="border-line bg-raised flex h-7 items-center gap-1.5 rounded-md border px-2"
          >
            Case {caseNumber} <span className="text-quiet text-xs">{PURPOSE_LABELS[purpose]}</span>
            {!isInUse && (
              <button
                aria-label={`Remove Case ${caseNumber}`}
                className="text-quiet hover:text-ink"
                onClick={() => remove.mutate({ studyId, caseId })}
              >
                <X className="size-4" />
              </button>
            )}
          </li>
        ))}
      </ul>
      <p className="text-quiet text-xs">
        To add one, preview the case, answer it, and choose “Use my answers as the right ones”.
      </p>
      <ErrorNotice error={remove.error} />
    </div>
  );
}

export function ChecksPart({
  protocol,
  design,
  setDesign,
  goldCases,
}: Editing & Pick<ProtocolOverview, 'goldCases'>): ReactNode {
  const judgesText = protocol.kinds.includes('report') || protocol.kinds.includes('events');
  return (
    <Part title="Checks on the readers">
      <div className={ROW_CLASS}>
        {(judgesText || design.planted > 0) && (
          <Count
            label="Planted errors"
            hint="Each takes a case from outside the sample."
            min={0}
            max={1000}
            value={design.planted}
            onChange={(planted) => setDesign({ planted: planted ?? 0 })}
          />
        )}
        {design.allocation === 'balanced' && (
          <Count
            label="Repeats for each reader"
            hint="Mixed with new cases, in a second session."
            min={0}
            max={1000}
            value={design.repeats}
            onChange={(repeats) => setDesign({ repeats: repeats ?? 0 })}
          />
        )}
        {design.repeats > 0 && (
          <Count
            label="Washout in days"
            hint="From the end of the first session."
            min={0}
            max={365}
            value={design.washoutDays}
            onChange={(washoutDays) => setDesign({ washoutDays: washoutDays ?? 0 })}
          />
        )}
      </div>
      {design.planted > 0 && (
        <Ticks
          label="Kinds of error"
          options={PLANT_KINDS.map((kind) => [kind, PLANT_KIND_LABELS[kind]])}
          value={design.plantKinds}
          onChange={(plantKinds) => setDesign({ plantKinds })}
        />
      )}
      <GoldCases goldCases={goldCases} />
    </Part>
  );
}
