import type { ReactNode } from 'react';
import { requestFor } from '@/lib/contracts/endpoint';
import { fineBenchApi, type FineBenchOverview } from '@/lib/contracts/finebench';
import { useStudy } from '../studies/study-layout';
import { Button, buttonClass } from '../ui/button';
import { Table } from '../ui/layout';
import { moment } from '../ui/wording';

const SHIPPED = { version: 0, note: 'As DeltaRead ships it', author: null, createdAt: null };

export function SchemaVersions(props: {
  overview: FineBenchOverview;
  disabled: boolean;
  onRestore(version: number): void;
}): ReactNode {
  const { overview, disabled, onRestore } = props;
  const studyId = useStudy().id;
  return (
    <Table
      head={[
        'Version',
        'Change',
        <span key="" className="sr-only">
          Actions
        </span>,
      ]}
    >
      {[...overview.versions, SHIPPED].map(({ version, note, author, createdAt }) => (
        <tr key={version}>
          <td className="tabular-nums">{version}</td>
          <td className="written">
            {note}
            {createdAt && (
              <p className="text-quiet text-xs">{[author, moment(createdAt)].filter(Boolean).join(', ')}</p>
            )}
          </td>
          <td className="text-right whitespace-nowrap">
            {version !== overview.version && (
              <Button
                small
                tone="quiet"
                aria-label={`Go back to version ${version}`}
                disabled={disabled}
                onClick={() => onRestore(version)}
              >
                Go back to it
              </Button>
            )}
            <a
              download
              href={requestFor(fineBenchApi.schemaFile, { studyId, version }).url}
              aria-label={`Download version ${version}`}
              className={buttonClass('quiet', true)}
            >
              Download
            </a>
          </td>
        </tr>
      ))}
    </Table>
  );
}
