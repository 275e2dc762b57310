import { Check, Sparkles } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { useRef, useState, type ReactNode } from 'react';
import { z } from 'zod';
import { recall, remember } from '@/lib/client/local-storage';
import type { Assignment } from '@/lib/contracts/reading';
import { useKeys } from '../viewer/use-keys';
import { Button } from '../ui/button';
import { ItemForm } from './item-form';
import { SaveProblem } from './save-problem';
import { stepsOf, type Step } from './steps';
import { Submit, Submitted } from './submit';
import type { LiveItem } from './use-live-items';

const MODEL_TAB = 'DeltaMed';
const TAB_CLASS =
  'flex flex-1 items-center justify-center gap-1 border-b-2 border-transparent font-medium text-quiet -outline-offset-2 hover:text-ink aria-selected:border-accent aria-selected:text-ink';
const CONTENT_CLASS = 'min-h-0 flex-1 overflow-y-auto -outline-offset-2';

interface TaskPanelProps {
  assignment: Assignment;
  items: LiveItem[];
  nextHref: string;
  /** DeltaMed's tab, where the protocol allows it. */
  model: ReactNode;
}

function StepForms({ assignment, step }: { assignment: Assignment; step: Step }): ReactNode {
  return (
    <fieldset disabled={assignment.state === 'submitted'} className="divide-line min-w-0 divide-y">
      {step.items.map((item) => (
        <div
          key={item.id}
          role="group"
          aria-label={'question' in item.content ? item.content.question : step.name}
          className="grid grid-cols-1 gap-4 p-3"
        >
          <ItemForm assignment={assignment} item={item} />
        </div>
      ))}
    </fieldset>
  );
}

/** The task, one step at a time. */
export function TaskPanel({ assignment, items, nextHref, model }: TaskPanelProps): ReactNode {
  const steps = stepsOf(items);
  const tabs = [...steps.map(({ name }) => name), ...(model ? [MODEL_TAB] : [])];
  const storageKey = `step.${assignment.id}`;
  const [chosen, setChosen] = useState(() => recall(storageKey, z.string()));
  const tab = tabs.find((name) => name === chosen) ?? tabs[0];
  const root = useRef<HTMLDivElement>(null);
  const goTo = (name: string | undefined): void => {
    if (!name) return;
    setChosen(name);
    remember(storageKey, name);
  };
  useKeys({
    ']': () => goTo(tabs[tabs.indexOf(tab) + 1]),
    '[': () => goTo(tabs[tabs.indexOf(tab) - 1]),
    f: () =>
      root.current
        ?.querySelector<HTMLElement>(
          '[role=tabpanel]:not([hidden]) :is([role=radiogroup], button, input, textarea)',
        )
        ?.focus(),
  });

  const isDone = (step: Step): boolean => step.items.every((item) => item.toDo.length === 0);
  const place = steps.findIndex(({ name }) => name === tab);
  const next = place < 0 ? steps.find((step) => !isDone(step)) : steps.at(place + 1);
  const problems = items.filter((item) => item.problem);
  return (
    <Tabs.Root ref={root} value={tab} onValueChange={goTo} asChild>
      <aside aria-label="Task" className="border-line bg-panel flex min-h-0 flex-col border-l">
        <Tabs.List
          aria-label="Steps"
          className="border-line flex h-9 shrink-0 border-b"
          onClick={({ detail, target }) => detail > 0 && (target as HTMLElement).closest('button')?.blur()}
        >
          {steps.map((step) => (
            <Tabs.Trigger key={step.name} value={step.name} className={TAB_CLASS}>
              {step.name}
              {isDone(step) && <Check aria-label="done" className="text-good size-3.5" />}
            </Tabs.Trigger>
          ))}
          {model && (
            <Tabs.Trigger value={MODEL_TAB} className={TAB_CLASS}>
              <Sparkles aria-hidden className="size-3.5" /> {MODEL_TAB}
            </Tabs.Trigger>
          )}
        </Tabs.List>
        {problems.length > 0 && (
          <div className="grid max-h-[40vh] shrink-0 gap-2 overflow-y-auto p-2">
            {problems.map((item) => (
              <SaveProblem key={item.id} item={item} rubric={assignment.protocol.rubric} />
            ))}
          </div>
        )}
        {steps.map((step) => (
          <Tabs.Content key={step.name} value={step.name} tabIndex={-1} className={CONTENT_CLASS}>
            <StepForms assignment={assignment} step={step} />
          </Tabs.Content>
        ))}
        {model && (
          <Tabs.Content value={MODEL_TAB} tabIndex={-1} className={CONTENT_CLASS}>
            {model}
          </Tabs.Content>
        )}
        <footer className="border-line mt-auto flex shrink-0 flex-wrap items-center gap-2 border-t p-2">
          {steps.length === 0 && (
            <p className="text-quiet w-full text-xs">
              No report, events or questions were imported with this case.
            </p>
          )}
          {assignment.state === 'submitted' ? (
            <Submitted assignment={assignment} nextHref={nextHref} />
          ) : next ? (
            <Button
              tone={place >= 0 && isDone(steps[place]) ? 'primary' : 'plain'}
              className="flex-1"
              onClick={() => goTo(next.name)}
            >
              {place < 0 ? 'Back to' : 'Next:'} {next.name}
            </Button>
          ) : (
            <Submit assignment={assignment} steps={steps} nextHref={nextHref} onGoTo={goTo} />
          )}
        </footer>
      </aside>
    </Tabs.Root>
  );
}
