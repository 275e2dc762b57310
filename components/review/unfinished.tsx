import type { ReactNode } from 'react';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { isDone, type Step } from './steps';

export interface StepsProps {
  steps: Step[];
  onGoTo(step: string): void;
}

const linesFor = (step: Step): string[] =>
  step.items.flatMap(({ toDo, content }) =>
    toDo.map((task) => ('question' in content ? `${task}: ${content.question}` : task)),
  );

export function Unfinished({
  steps,
  onGoTo,
  ...dialog
}: StepsProps & { open: boolean; onClose(): void }): ReactNode {
  return (
    <Dialog title="This read is not finished" {...dialog}>
      {steps
        .filter((step) => !isDone(step))
        .map((step) => (
          <div key={step.name} className="grid justify-items-start gap-2">
            <ul className="written list-disc pl-5">
              {linesFor(step).map((line, place) => (
                <li key={place}>{line}</li>
              ))}
            </ul>
            <Button
              small
              onClick={() => {
                dialog.onClose();
                onGoTo(step.name);
              }}
            >
              Go to {step.name}
            </Button>
          </div>
        ))}
    </Dialog>
  );
}
