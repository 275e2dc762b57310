import { Check } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { useRef, useState, type ReactNode } from 'react';
import { z } from 'zod';
import { recall, remember } from '@/lib/client/local-storage';
import type { Assignment } from '@/lib/contracts/reading';
import { PreviewActions } from '../protocol/preview-actions';
import { releaseKeyboard } from '../ui/choices';
import { Notice } from '../ui/notice';
import { useKeys } from '../viewer/use-keys';
import { ItemForm } from './item-form';
import { OnwardButton } from './onward-button';
import { SaveProblem } from './save-problem';
import { FEEDBACK_TAB, MODEL_TAB, sideTabsOf } from './side-tabs';
import { isDone, stepsOf, type Step } from './steps';
import { Submit, Submitted } from './submit';
import type { LiveItem } from './use-live-items';

const TAB_CLASS =
  'flex h-9 flex-auto items-center justify-center gap-1 border-b-2 border-transparent px-1.5 font-medium whitespace-nowrap text-quiet -outline-offset-2 hover:text-ink aria-selected:border-accent aria-selected:text-ink';
const CONTENT_CLASS = 'min-h-0 flex-1 overflow-y-auto -outline-offset-2';

interface TaskPanelProps {
  assignment: Assignment;
  items: LiveItem[];
  /** DeltaMed's panel, where the protocol allows it. */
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
export function TaskPanel({ assignment, items, model }: TaskPanelProps): ReactNode {
  const steps = stepsOf(items);
  const sideTabs = sideTabsOf(assignment, steps.every(isDone), model);
  const tabs = [...steps, ...sideTabs].map(({ name }) => name);
  const storageKey = `step.${assignment.id}`;
  const [chosen, setChosen] = useState(() => recall(storageKey, z.string()));
  const [hasMetFeedback, setMetFeedback] = useState(false);
  if (assignment.feedback && !hasMetFeedback) {
    setMetFeedback(true);
    setChosen(FEEDBACK_TAB);
  }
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

  const place = steps.findIndex(({ name }) => name === tab);
  const endsWithModel = model && assignment.protocol.deltaMed === 'afterLock' && !assignment.unaidedLocked;
  const following = steps.at(place + 1)?.name ?? (endsWithModel ? MODEL_TAB : undefined);
  const next = place < 0 ? steps.find((step) => !isDone(step))?.name : following;
  const problems = items.filter((item) => item.problem);
  return (
    <Tabs.Root ref={root} value={tab} onValueChange={goTo} asChild>
      <aside aria-label="Task" className="border-line bg-panel flex min-h-0 flex-col border-l">
        <Tabs.List
          aria-label="Steps"
          className="border-line flex shrink-0 flex-wrap border-b"
          onClick={releaseKeyboard}
        >
          {steps.map((step) => (
            <Tabs.Trigger key={step.name} value={step.name} className={TAB_CLASS}>
              {step.name}
              {isDone(step) && <Check aria-label="done" className="text-good size-3.5" />}
            </Tabs.Trigger>
          ))}
          {sideTabs.map(({ name, Icon }) => (
            <Tabs.Trigger key={name} value={name} className={TAB_CLASS}>
              <Icon aria-hidden className="size-3.5" /> {name}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <div className="grid max-h-[40vh] shrink-0 gap-2 overflow-y-auto p-2 empty:hidden">
          {assignment.scanChanged && (
            <Notice tone="warn">
              A scan of this case was corrected or added after you began. Check your answers against it.
            </Notice>
          )}
          {problems.map((item) => (
            <SaveProblem key={item.id} item={item} rubric={assignment.protocol.rubric} />
          ))}
        </div>
        {steps.map((step) => (
          <Tabs.Content key={step.name} value={step.name} tabIndex={-1} className={CONTENT_CLASS}>
            <StepForms assignment={assignment} step={step} />
          </Tabs.Content>
        ))}
        {sideTabs.map(({ name, content }) => (
          <Tabs.Content key={name} value={name} tabIndex={-1} className={CONTENT_CLASS}>
            {content}
          </Tabs.Content>
        ))}
        <footer className="border-line mt-auto flex shrink-0 flex-wrap items-center gap-2 border-t p-2">
          {steps.length === 0 && (
            <p className="text-quiet w-full text-xs">
              This case has no report, events or questions to judge.
            </p>
          )}
          {assignment.state === 'submitted' ? (
            <Submitted assignment={assignment} />
          ) : next ? (
            <OnwardButton
              tone={place >= 0 && isDone(steps[place]) ? 'primary' : 'plain'}
              className="flex-1"
              onClick={() => goTo(next)}
            >
              {place < 0 ? 'Back to' : 'Next:'} {next}
            </OnwardButton>
          ) : assignment.mode === 'preview' ? (
            <PreviewActions assignment={assignment} steps={steps} onGoTo={goTo} />
          ) : (
            <Submit assignment={assignment} steps={steps} onGoTo={goTo} />
          )}
        </footer>
      </aside>
    </Tabs.Root>
  );
}
