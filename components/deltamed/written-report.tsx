import { PenLine } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { useProgress, type DeltaMedState, type WrittenReport } from '@/lib/client/use-deltamed';
import { modelsApi } from '@/lib/contracts/models';
import type { CheckedEvent } from '@/lib/domain/deltamed/paper/cross-check';
import type { DeltaMedEvent } from '@/lib/domain/deltamed/result';
import { Button } from '../ui/button';
import { ChangeTypeTag } from '../ui/change-type';
import { Badge, ErrorNotice, Notice } from '../ui/notice';
import { ReportText } from '../ui/report-text';
import { EventFigures } from './event-figures';
import { ModelCard, packageSize } from './model-card';
import { ranOn, RunProgress } from './run-progress';

type Show = (event: DeltaMedEvent) => void;

function supportOf({ support, partner }: CheckedEvent): string {
  if (partner)
    return support === 'agrees'
      ? 'The compact model agrees'
      : `The compact model says ${partner.type.toLowerCase()}`;
  return support === 'notFound' ? 'The compact model did not find it' : 'The compact model cannot check it';
}

function Checked({ written, onShow }: { written: WrittenReport; onShow: Show }): ReactNode {
  const rows = [
    ...written.events.map((event) => ({
      ...event,
      note: supportOf(event),
      warn: ['differs', 'notFound'].includes(event.support),
    })),
    ...written.unmentioned.map((event) => ({
      ...event,
      partner: event,
      note: 'Only the compact model found it',
      warn: true,
    })),
  ];
  return (
    <>
      <p className="text-quiet text-xs">Written in this browser on {ranOn(written)}.</p>
      {written.cutShort && (
        <Notice tone="warn">The report reached the model’s limit of length, and is cut short.</Notice>
      )}
      <div className="bg-raised rounded-md px-3 py-2">
        <h3 className="written mb-1 text-xs font-semibold">
          Draft report, written by {written.model.manifest.name}
        </h3>
        <ReportText report={written.report} />
      </div>
      <ul aria-label="Cross-check" className="grid gap-1.5">
        {rows.map(({ type, text, partner, note, warn }, place) => (
          <li key={place} className="border-line flex items-center rounded-md border pr-1">
            <div className="grid flex-1 gap-0.5 px-2.5 py-1.5">
              <span className="flex flex-wrap items-center gap-2">
                <ChangeTypeTag type={type} /> <Badge warn={warn}>{note}</Badge>
              </span>
              {text}
              {partner && (
                <span className="text-quiet text-xs">
                  {partner.text !== text && `Compact model: ${partner.text}, `}
                  <EventFigures event={partner} />
                </span>
              )}
            </div>
            {partner && (
              <Button small tone="quiet" onClick={() => onShow(partner)}>
                Show
              </Button>
            )}
          </li>
        ))}
      </ul>
      <ModelCard manifest={{ ...written.model.manifest, sha256: written.model.id }} open={false} />
    </>
  );
}

/** The installed packages of the paper's model. Nothing shows where there is none. */
export function WrittenReports({
  writing,
  onShow,
}: {
  writing: DeltaMedState['writing'];
  onShow: Show;
}): ReactNode {
  const models = useApi(modelsApi.list, {}).data?.models ?? [];
  const { result } = writing;
  const progress = useProgress(writing);
  // It lies below the compact model's draft, and would otherwise be written out of sight.
  const section = useRef<HTMLElement>(null);
  const isBusy = progress !== null;
  const isStreaming = Boolean(progress?.text);
  useEffect(() => {
    const scroll = (): void => section.current?.scrollIntoView({ block: 'start' });
    if (!isBusy) return;
    scroll();
    // Again once the text or the result is there, and the section has the height to reach the top.
    return scroll;
  }, [isBusy, isStreaming]);
  if (models.length === 0) return null;
  return (
    <section ref={section} aria-label="Written report" className="border-line grid gap-3 border-t pt-3">
      {result && <Checked written={result} onShow={onShow} />}
      {progress && <RunProgress progress={progress} onCancel={writing.cancel} />}
      {progress?.text && <p className="written bg-raised rounded-md px-3 py-2">{progress.text}</p>}
      {!progress &&
        models
          .filter(({ id }) => id !== result?.model.id)
          .map((model) => (
            <Button key={model.id} onClick={() => writing.start(model)}>
              <PenLine aria-hidden /> Write a report with {model.manifest.name} ({packageSize(model.manifest)}
              )
            </Button>
          ))}
      <ErrorNotice error={writing.error} />
    </section>
  );
}
