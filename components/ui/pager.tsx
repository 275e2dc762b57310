import type { ReactNode } from 'react';
import { Button } from './button';

export function Pager(props: {
  page: number;
  total: number;
  perPage: number;
  onPage(page: number): void;
}): ReactNode {
  const { page, onPage } = props;
  // A list can shrink under the page that is shown, and the way back must stay.
  const pages = Math.max(page, Math.ceil(props.total / props.perPage));
  if (pages === 1) return null;
  return (
    <nav aria-label="Pages" className="flex items-center justify-end gap-3">
      <Button small disabled={page === 1} onClick={() => onPage(page - 1)}>
        Previous
      </Button>
      <span className="text-quiet text-xs tabular-nums">
        Page {page} of {pages}
      </span>
      <Button small disabled={page === pages} onClick={() => onPage(page + 1)}>
        Next
      </Button>
    </nav>
  );
}
