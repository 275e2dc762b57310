import { keepPreviousData } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import { cohortApi, SKIPPED_PER_PAGE } from '@/lib/contracts/cohort';
import { Table } from '../../ui/layout';
import { Loaded } from '../../ui/loaded';
import { count } from '../../ui/wording';
import { Pager } from '../../ui/pager';

export const FOLD_CLASS = 'border-line bg-panel min-w-0 rounded-lg border px-4 py-2';

export function SetAside({
  importId,
  total,
  open,
}: {
  importId: string;
  total: number;
  open: boolean;
}): ReactNode {
  const [page, setPage] = useState(1);
  const query = useApi(
    cohortApi.skipped,
    { importId, page },
    { placeholderData: keepPreviousData, retry: false },
  );
  return (
    <details open={open} className={FOLD_CLASS}>
      <summary>
        <span className="font-medium">Set aside</span>{' '}
        <span className="text-quiet">· {count(total, 'file')}</span>
      </summary>
      <div tabIndex={0} className="my-2 grid max-h-72 gap-2 overflow-y-auto">
        <Loaded query={query}>
          {({ files }) => (
            <div>
              <Table head={['File', 'Why']}>
                {files.map(({ path, reason, damaged }, n) => (
                  <tr key={n}>
                    <td className="written">{path}</td>
                    <td className={damaged ? 'text-warn written' : 'text-quiet written'}>{reason}</td>
                  </tr>
                ))}
              </Table>
            </div>
          )}
        </Loaded>
      </div>
      <Pager page={page} total={total} perPage={SKIPPED_PER_PAGE} onPage={setPage} />
    </details>
  );
}
