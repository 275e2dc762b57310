import type { ReactNode } from 'react';
import { moment } from '../ui/wording';
import { Copyable } from './copyable';

interface OneTimeLinkProps {
  label: string;
  link: { path: string; expiresAt: string };
  /** As in "For one Physician". */
  forWhom: string;
}

export function OneTimeLink({ label, link, forWhom }: OneTimeLinkProps): ReactNode {
  return (
    <div className="grid gap-1">
      <Copyable label={label} text={window.location.origin + link.path} />
      <p className="text-quiet written text-xs">
        For {forWhom}, once, until {moment(link.expiresAt)}.
      </p>
    </div>
  );
}
