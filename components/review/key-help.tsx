import { Keyboard } from 'lucide-react';
import { Fragment, useState, type ReactNode } from 'react';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { CharacterKeysSwitch } from '../viewer/character-keys';
import { useKeys } from '../viewer/use-keys';

const GROUPS: Record<string, Keys> = {
  Move: [
    ['Wheel, ↑ ↓', 'One slice; with Shift, ten'],
    ['Home, End', 'First and last slice'],
    ['← →', 'The pane that keys act on'],
    ['Click', 'Mark the same spot in both scans'],
    ['Left drag', 'Window and level'],
    ['Middle drag, Ctrl+arrows', 'Pan'],
    ['Right drag, + −', 'Zoom'],
    ['W, P, Z, Q', 'The left button sets the window, pans, zooms or moves the crosshair'],
    ['L', 'Unlink; again to link the scans as they then stand'],
    ['Alt+↑ ↓', 'Nudge one scan by a slice'],
    ['Space', 'Reset pan, zoom and link'],
  ],
  View: [
    ['1 to 5', 'Soft tissue, lung, bone, brain and liver windows'],
    ['C', 'Axial, coronal, sagittal'],
    ['G', 'Side by side, three planes, one scan'],
    ['Double-click, B', 'One pane large'],
    ['S', 'Swap sides; with one pane, the other date'],
    ['I, Shift+I', 'MIP on and off; MIP, MinIP, mean'],
    ['T, Shift+T', 'Thicker and thinner slab'],
    ['D', 'Fusion, subtraction, flicker, originals'],
    ['H', 'Hide or show overlays'],
    ['J', 'Masks, where the study shows them; then Y is the brush and Shift+Y the eraser'],
    ['R', 'Hide or show the source reports'],
  ],
  Measure: [
    ['M, X, O', 'Length, long and short axis, HU ellipse'],
    ['V, K', 'Nodule volume, pin'],
    ['U', 'Measure the lesion on the other date'],
    ['N, Shift+N', 'Next and previous lesion'],
    ['Esc', 'Put the tool down'],
    ['Delete', 'Delete the lesion'],
    ['Ctrl+Z, Ctrl+Shift+Z', 'Undo, redo'],
  ],
  Answer: [
    ['[ ]', 'Previous and next step'],
    ['Ctrl+Enter', 'Next step; on the last, submit'],
    [', .', 'Previous and next case'],
    ['E, Shift+E, A', 'On the DeltaMed tab: next and previous event; add it to your read'],
    ['F', 'Outline the step’s first item. Tab goes to the next'],
    ['1 to 5, Y, N', 'Answer the outlined item. Y accepts an event, and N rejects it'],
    ['A to D, Enter', 'In the form, choose a DeepTumorVQA option, and go to the next question'],
    ['Esc', 'Leave the form, so that keys work the images again'],
  ],
};

type Keys = [key: string, meaning: string][];

function groupsWith(task: Keys): Record<string, Keys> {
  const free = (keys: Keys): Keys => keys.filter(([key]) => !task.some(([taken]) => taken === key));
  return { 'This page': task, Move: free(GROUPS.Move), View: free(GROUPS.View) };
}

/** With `task`, for a page that has keys of its own and neither measures nor rates. */
export function KeyHelp({ task }: { task?: Keys }): ReactNode {
  const [open, setOpen] = useState(false);
  useKeys({ '?': () => setOpen(true) });
  return (
    <>
      <Button small tone="quiet" title="Keys (?)" onClick={() => setOpen(true)}>
        <Keyboard aria-hidden /> Keys
      </Button>
      <Dialog title="Keys" open={open} onClose={() => setOpen(false)}>
        <div
          role="group"
          tabIndex={0}
          aria-label="Keys by task"
          className="max-h-[66vh] overflow-y-auto text-xs"
        >
          {Object.entries(task ? groupsWith(task) : GROUPS).map(([title, keys]) => (
            <section key={title} className="mb-3">
              <h3 className="text-accent mb-1 font-semibold">{title}</h3>
              <dl className="grid grid-cols-[min(10rem,40%)_1fr] gap-x-3 gap-y-0.5">
                {keys.map(([key, meaning]) => (
                  <Fragment key={key}>
                    <dt className="font-semibold">{key}</dt>
                    <dd className="text-quiet">{meaning}</dd>
                  </Fragment>
                ))}
              </dl>
            </section>
          ))}
        </div>
        <CharacterKeysSwitch />
      </Dialog>
    </>
  );
}
