import clsx from 'clsx';
import { Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '../ui/button';
import { INPUT_CLASS } from '../ui/field';
import { moment } from '../ui/wording';

interface OneTimeLinkProps {
  label: string;
  link: { path: string; expiresAt: string };
  /** As in "For one Physician". */
  forWhom: string;
}

export function OneTimeLink({ label, link, forWhom }: OneTimeLinkProps): ReactNode {
  const [copied, setCopied] = useState('');
  const address = window.location.origin + link.path;
  return (
    <div className="grid gap-1">
      <div className="flex gap-2">
        <input
          readOnly
          aria-label={label}
          value={address}
          onFocus={(event) => event.target.select()}
          className={clsx(INPUT_CLASS, 'flex-1')}
        />
        {window.isSecureContext && (
          <Button onClick={() => void navigator.clipboard.writeText(address).then(() => setCopied(address))}>
            <Copy aria-hidden />
            {copied === address ? 'Copied' : 'Copy'}
          </Button>
        )}
      </div>
      <p className="text-quiet written text-xs">
        For {forWhom}, once, until {moment(link.expiresAt)}.
      </p>
    </div>
  );
}
