import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { buttonClass } from './button';

interface DialogProps {
  title: string;
  onClose(): void;
  children: ReactNode;
}

function OpenDialog({ title, onClose, children }: DialogProps): ReactNode {
  // The keyboard goes back to where it was. After a click it goes to the page, whose keys work the images.
  const [opener] = useState(() => document.querySelector<HTMLElement>(':focus-visible'));
  return (
    <Radix.Root open onOpenChange={() => onClose()}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 bg-black/60" />
        <Radix.Content
          aria-describedby={undefined}
          onCloseAutoFocus={() => opener?.focus()}
          className="border-line bg-panel fixed top-1/2 left-1/2 z-50 grid max-h-[90vh] w-[38rem] max-w-[95vw] -translate-1/2 grid-cols-1 gap-4 overflow-y-auto rounded-lg border p-5"
        >
          <div className="flex items-center justify-between">
            <Radix.Title className="text-base font-semibold">{title}</Radix.Title>
            <Radix.Close aria-label="Close" className={buttonClass('quiet', true)}>
              <X />
            </Radix.Close>
          </div>
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

export function Dialog({ open, ...props }: DialogProps & { open: boolean }): ReactNode {
  return open && <OpenDialog {...props} />;
}
