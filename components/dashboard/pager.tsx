import type { ReactNode } from 'react';
import { CASES_PER_PAGE } from '@/lib/contracts/results';
import { Button } from '../ui/button';

export function Pager({
  page,
  total,
  onPage,
}: {
  page: number;
  total: number;
  onPage(page: number): void;
}): ReactNode {
  const pages = Math.ceil(total / CASES_PER_PAGE);
  if (pages < 2) return null;
  return (
    <div className="flex items-center gap-2">
      <Button small disabled={page === 1} onClick={() => onPage(page - 1)}>
        Previous
      </Button>
      Page {page} of {pages}
      <Button small disabled={page >= pages} onClick={() => onPage(page + 1)}>
        Next
      </Button>
    </div>
  );
}
