import { useState, type ComponentProps, type ReactNode } from 'react';
import type { BenchmarkView } from '../leaderboard/benchmark-view';
import { TextJobPanel } from '../text-jobs/text-job-panel';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { AnswerLengths } from './answer-lengths';
import { JuryPanel } from './jury-panel';
import { SpatialUnit } from './spatial-unit';

function Panel(props: ComponentProps<typeof JuryPanel>): ReactNode {
  const { result } = props.run;
  return (
    <>
      <JuryPanel {...props} />
      {result && <AnswerLengths sums={result.sums} answers={result.counts.predictions} />}
    </>
  );
}

function Start({ releaseId, onChange }: { releaseId: string; onChange(): void }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => {
    setOpen(false);
    onChange();
  };
  return (
    <>
      <Button className="justify-self-start" onClick={() => setOpen(true)}>
        Question-only run
      </Button>
      <Dialog title="Question-only run" open={isOpen} onClose={close}>
        <TextJobPanel
          task="spatialvqa-question-only"
          subject={releaseId}
          title="What language alone can guess"
          action="Answer"
          unit="question"
        >
          <p className="text-quiet">
            The engine gets each question, and no image or report. A model that does no better has not used
            the scan.
          </p>
        </TextJobPanel>
      </Dialog>
    </>
  );
}

export const SPATIAL_VIEW: BenchmarkView = { Unit: SpatialUnit, Panel, Start };
