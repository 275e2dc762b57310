import { Keyboard } from 'lucide-react';
import { Fragment, useState, type ReactNode } from 'react';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { useKeys } from '../viewer/use-keys';

const KEYS = [
  ['Wheel, ↑ ↓', 'One slice; with Shift, ten'],
  ['Home, End', 'First and last slice'],
  ['1 to 5', 'Soft tissue, lung, bone, brain and liver windows'],
  ['W, P, Z, M', 'The left button sets the window, pans, zooms or measures'],
  ['Middle, right drag', 'Pan, zoom'],
  ['+ −', 'Zoom'],
  ['Delete', 'Remove a length'],
  ['L', 'Unlink the panes; again to link them as they then stand'],
  ['Space', 'Reset pan, zoom and link'],
  ['H', "Hide or show DeltaMed's heat map"],
  ['R', 'Hide or show the source reports'],
  ['[ ]', 'Previous and next step'],
  [', .', 'Previous and next case'],
  ['F, then Tab', 'Move into the form. There, 1 to 5, Y and N answer the outlined item'],
  ['Esc', 'Leave the form, so that keys work the images again'],
];

export function KeyHelp(): ReactNode {
  const [open, setOpen] = useState(false);
  useKeys({ '?': () => setOpen(true) });
  return (
    <>
      <Button small tone="quiet" title="Keys (?)" onClick={() => setOpen(true)}>
        <Keyboard aria-hidden /> Keys
      </Button>
      <Dialog title="Keys" open={open} onClose={() => setOpen(false)}>
        <dl className="grid grid-cols-[auto_1fr] gap-x-6 gap-y-1.5">
          {KEYS.map(([keys, meaning]) => (
            <Fragment key={keys}>
              <dt className="font-semibold">{keys}</dt>
              <dd className="text-quiet">{meaning}</dd>
            </Fragment>
          ))}
        </dl>
      </Dialog>
    </>
  );
}
