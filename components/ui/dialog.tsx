import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import type { ReactNode } from 'react';
import { buttonClass } from './button';

export function Dialog(props: {
  title: string;
  open: boolean;
  onClose(): void;
  children: ReactNode;
}): ReactNode {
  return (
    <Radix.Root open={props.open} onOpenChange={(open) => !open && props.onClose()}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 bg-black/60" />
        <Radix.Content
          aria-describedby={undefined}
          className="border-line bg-panel fixed top-1/2 left-1/2 z-50 grid max-h-[90vh] w-[38rem] max-w-[95vw] -translate-1/2 gap-4 overflow-y-auto rounded-lg border p-5"
        >
          <div className="flex items-center justify-between">
            <Radix.Title className="text-base font-semibold">{props.title}</Radix.Title>
            <Radix.Close aria-label="Close" className={buttonClass('quiet', true)}>
              <X />
            </Radix.Close>
          </div>
          {props.children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
