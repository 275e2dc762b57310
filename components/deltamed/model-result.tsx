import { Check, Plus } from 'lucide-react';
import { useContext, useState, type ReactNode } from 'react';
import type { DeltaMedRun } from '@/lib/contracts/deltamed';
import type { DeltaMedEvent } from '@/lib/domain/deltamed/result';
import type { Evidence, Measurement } from '@/lib/domain/measurement/evidence';
import { valueAs } from '@/lib/domain/study/response';
import { newEvidenceId, nextNumber } from '@/lib/viewer/measuring';
import type { LiveItem } from '../review/use-live-items';
import { Button } from '../ui/button';
import { ChangeTypeTag } from '../ui/change-type';
import { Notice } from '../ui/notice';
import { ReportText } from '../ui/report-text';
import { count } from '../ui/wording';
import { LesionsContext } from '../viewer/lesions-context';

export interface EventActions {
  /** The list that an event can be taken into, while the read is open. */
  eventsItem: LiveItem | undefined;
  onShow(event: DeltaMedEvent): void;
}

const size = (lesion: DeltaMedEvent['baseline']): string =>
  lesion ? `${lesion.diameterMm.toFixed(0)} mm` : 'absent';

/** Pins where the model saw the lesion. Its sizes are the model's, and do not become the reader's measurements. */
function evidenceOf(event: DeltaMedEvent, number: number): Evidence {
  const pin = (lesion: DeltaMedEvent['baseline']): Measurement | null =>
    lesion && { tool: 'point', plane: 'axial', pointMm: lesion.point };
  return {
    kind: 'lesion',
    id: newEvidenceId(),
    number,
    source: 'deltamed',
    baseline: pin(event.baseline),
    followup: pin(event.followup),
  };
}

function TakeButton({ event, item }: { event: DeltaMedEvent; item: LiveItem }): ReactNode {
  const { type, text } = event;
  const number = nextNumber(useContext(LesionsContext)?.all ?? []);
  const value = valueAs('events', item.value);
  const isTaken = value.added.some(
    (added) => added.source === 'deltamed' && added.type === type && added.text === text,
  );
  return (
    <Button
      small
      tone="quiet"
      title="Add it to your change events"
      onClick={() =>
        item.change({
          ...value,
          added: [...value.added, { type, text, source: 'deltamed', evidence: [evidenceOf(event, number)] }],
        })
      }
      disabled={isTaken}
    >
      {isTaken ? <Check aria-hidden /> : <Plus aria-hidden />} {isTaken ? 'Added' : 'Add'}
    </Button>
  );
}

export function ModelResult({
  result,
  eventsItem,
  onShow,
}: EventActions & { result: DeltaMedRun }): ReactNode {
  const [shown, setShown] = useState<DeltaMedEvent | null>(null);
  const backend = result.backend === 'webgpu' ? 'WebGPU' : `WebAssembly, ${count(result.threads, 'thread')}`;
  return (
    <>
      <p className="text-quiet text-xs">
        Ran in this browser on {backend}, in {(result.elapsedMs / 1000).toFixed(1)} s.
      </p>
      {result.outOfScope ? (
        <Notice tone="warn">{result.outOfScope}</Notice>
      ) : (
        <>
          {result.events.length === 0 && <p>The model found none of the lesions that it looks for.</p>}
          <ul aria-label="Model events" className="grid gap-1.5">
            {result.events.map((event, place) => (
              <li
                key={place}
                className="border-line has-aria-[current]:border-accent hover:bg-raised flex items-center rounded-md border pr-1"
              >
                <button
                  aria-current={event === shown || undefined}
                  className="grid flex-1 gap-0.5 px-2.5 py-1.5 text-left"
                  onMouseDown={(click) => click.preventDefault()}
                  onClick={() => {
                    setShown(event);
                    onShow(event);
                  }}
                >
                  <span className="flex items-center gap-2">
                    <ChangeTypeTag type={event.type} />
                    <span className="text-quiet text-xs tabular-nums">
                      {size(event.baseline)} → {size(event.followup)} · score {event.confidence.toFixed(2)}
                    </span>
                  </span>
                  {event.text}
                </button>
                {eventsItem && <TakeButton event={event} item={eventsItem} />}
              </li>
            ))}
          </ul>
          <section aria-label="Draft report" className="bg-raised rounded-md px-3 py-2">
            <h3 className="mb-1 text-xs font-semibold">Draft report, written by the model</h3>
            <ReportText report={result.report} />
          </section>
        </>
      )}
    </>
  );
}
