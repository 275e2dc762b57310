import type { UseQueryResult } from '@tanstack/react-query';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { isGone } from '@/lib/contracts/api-error';
import { Button, buttonClass } from './button';
import { ErrorNotice } from './notice';

/** Shows a query's data. Data that has once arrived stays on screen if a later refresh fails, unless it was erased. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children(data: Data): ReactNode;
}): ReactNode {
  const isErased = isGone(query.error);
  if (query.data !== undefined && !isErased) return children(query.data);
  if (!query.error) {
    return (
      <p role="status" className="text-quiet p-6 text-center">
        Loading…
      </p>
    );
  }
  return (
    <div className="mx-auto grid max-w-md gap-3 p-6">
      <ErrorNotice error={query.error} />
      <div className="flex gap-2">
        {!isErased && <Button onClick={() => void query.refetch()}>Try again</Button>}
        <Link href="/" className={buttonClass(isErased ? 'primary' : 'quiet')}>
          Your studies
        </Link>
      </div>
    </div>
  );
}
