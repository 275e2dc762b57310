import { Snowflake } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useAction } from '@/lib/client/api';
import { setupApi, type Forecast, type ProtocolOverview } from '@/lib/contracts/setup';
import type { Design } from '@/lib/domain/study/design';
import { TEMPLATES, type Setup } from '@/lib/domain/study/templates';
import { useStudy } from '../studies/study-layout';
import { Button } from '../ui/button';
import { CARD_CLASS, Section } from '../ui/layout';
import { ErrorNotice, Notice } from '../ui/notice';
import { count } from '../ui/wording';
import { CaseCounts } from './case-counts';
import { ChecksPart } from './checks-part';
import { FreezeDialog } from './freeze-dialog';
import { PreviewForm } from './preview-form';
import { RubricPart } from './rubric-part';
import { SamplePart } from './sample-part';
import { TaskPart } from './task-part';
import { useDraft } from './use-draft';

function workload({ role, readersPerCase, repeats }: Design, { flow, readers }: Forecast): string {
  const main = Math.ceil((flow.main * Math.min(readersPerCase ?? readers, readers)) / readers);
  const reads = main + flow.calibration + flow.gold + flow.planted + Math.min(repeats, main);
  return `${count(readers, role)}, with about ${count(reads, 'read')} each.`;
}

export function DraftEditor({ overview, stored }: { overview: ProtocolOverview; stored: Setup }): ReactNode {
  const studyId = useStudy().id;
  const draft = useDraft(studyId, stored);
  const discard = useAction(setupApi.saveDraft);
  const [isFreezing, setFreezing] = useState(false);
  const { design, isForecastCurrent } = draft;
  const forecast = draft.forecast.data;
  const actions = (
    <div className="flex items-center gap-3">
      <span role="status" className="text-quiet text-xs">
        {draft.isSaved ? 'Draft saved' : draft.saveError ? 'Draft not saved' : 'Saving…'}
      </span>
      {draft.saveError && (
        <Button small onClick={() => void draft.save().catch(() => null)}>
          Save again
        </Button>
      )}
      <Button small disabled={!draft.isSaved} onClick={() => discard.mutate({ studyId, draft: null })}>
        Discard the draft
      </Button>
    </div>
  );
  return (
    <Section title={`Draft: ${TEMPLATES[design.template].title}`} action={actions}>
      <div className="grid grid-cols-[minmax(0,1fr)_22rem] items-start gap-4">
        <div className="grid grid-cols-1 gap-4">
          <SamplePart {...draft} splits={overview.splits} labels={overview.labels} />
          <TaskPart {...draft} />
          <RubricPart {...draft} />
          {design.role === 'physician' && <ChecksPart {...draft} goldCases={overview.goldCases} />}
        </div>
        <aside aria-label="What a freeze would give" className={`${CARD_CLASS} sticky top-4 grid gap-3`}>
          <h3 className="font-semibold">What a freeze would give</h3>
          {forecast && (
            <div className={`grid gap-3 ${isForecastCurrent ? '' : 'opacity-60'}`}>
              <CaseCounts flow={forecast.flow} />
              {forecast.readers > 0 && <p>{workload(design, forecast)}</p>}
              {[...forecast.faults, ...forecast.warnings].map((text) => (
                <Notice key={text} tone={forecast.faults.includes(text) ? 'bad' : 'warn'}>
                  <span className="block text-xs">{text}</span>
                </Notice>
              ))}
            </div>
          )}
          <ErrorNotice error={draft.saveError ?? draft.forecast.error ?? discard.error} />
          <PreviewForm role={design.role} first={draft.save} />
          <Button
            tone="primary"
            disabled={!isForecastCurrent || forecast?.faults.length !== 0}
            onClick={() => setFreezing(true)}
          >
            <Snowflake aria-hidden /> Freeze…
          </Button>
        </aside>
      </div>
      {isFreezing && forecast && (
        <FreezeDialog
          draft={draft}
          forecast={forecast}
          newest={overview.versions[0]}
          onClose={() => setFreezing(false)}
        />
      )}
    </Section>
  );
}
