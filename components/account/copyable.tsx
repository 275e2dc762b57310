import clsx from 'clsx';
import { Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '../ui/button';
import { INPUT_CLASS } from '../ui/field';

/** Browsers give the clipboard only to HTTPS and localhost. */
export function CopyButton({ text }: { text: string }): ReactNode {
  const [copied, setCopied] = useState('');
  return (
    window.isSecureContext && (
      <Button onClick={() => void navigator.clipboard.writeText(text).then(() => setCopied(text))}>
        <Copy aria-hidden />
        {copied === text ? 'Copied' : 'Copy'}
      </Button>
    )
  );
}

export function Copyable({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <div className="flex gap-2">
      <input
        readOnly
        aria-label={label}
        value={text}
        onFocus={(event) => event.target.select()}
        className={clsx(INPUT_CLASS, 'min-w-0 flex-1')}
      />
      <CopyButton text={text} />
    </div>
  );
}
