import clsx from 'clsx';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction } from '@/lib/client/api';
import { requestFor } from '@/lib/contracts/endpoint';
import { releasesApi, type Release } from '@/lib/contracts/releases';
import { STANDING_LABELS, STANDINGS, type Standing } from '@/lib/domain/release/standing';
import { ITEM_KIND_LABELS, KINDS_FOR_ROLE } from '@/lib/domain/study/item';
import { useStudy } from '../studies/study-layout';
import { Button, buttonClass } from '../ui/button';
import { CARD_CLASS, Table } from '../ui/layout';
import { Badge, ErrorNotice, Notice } from '../ui/notice';
import { ProgressBar } from '../ui/progress-bar';
import { count, moment } from '../ui/wording';

function Counts({ release: { counts, withUnreviewed } }: { release: Release }): ReactNode {
  const kinds = KINDS_FOR_ROLE.physician.filter((kind) => counts[kind]);
  const isIncluded = (standing: Standing): boolean =>
    standing === 'reviewed' || (standing === 'unreviewed' && withUnreviewed);
  const standings = STANDINGS.filter(
    (standing) => standing === 'reviewed' || kinds.some((kind) => counts[kind]?.[standing]),
  );
  return (
    <Table
      head={[
        'Items',
        ...standings.map(
          (standing) => `${STANDING_LABELS[standing]}: ${isIncluded(standing) ? 'included' : 'left out'}`,
        ),
      ]}
    >
      {kinds.map((kind) => (
        <tr key={kind}>
          <th scope="row" className="font-medium">
            {ITEM_KIND_LABELS[kind]}
          </th>
          {standings.map((standing) => (
            <td key={standing} className={clsx('tabular-nums', !isIncluded(standing) && 'text-quiet')}>
              {(counts[kind]?.[standing] ?? 0).toLocaleString('en')}
            </td>
          ))}
        </tr>
      ))}
    </Table>
  );
}

export function ReleaseCard({ release }: { release: Release }): ReactNode {
  const { name, number, state, frozenAt, author, fraction, isSynthetic, amendments } = release;
  const which = { studyId: useStudy().id, releaseId: release.id };
  const discard = useAction(releasesApi.discard);
  const urlOf = (names: string): string => requestFor(releasesApi.export, { ...which, names }).url;
  return (
    <article aria-label={name} className={clsx(CARD_CLASS, 'grid gap-3')}>
      <div className="flex flex-wrap items-center gap-2">
        <div className="min-w-0 flex-1">
          <h3 className="written font-semibold">
            {name} {isSynthetic && <Badge warn>Synthetic cases or simulated reads</Badge>}{' '}
            {amendments.length > 0 && <Badge warn>Amended</Badge>}
          </h3>
          <p className="text-quiet written text-xs">
            Release {number} · {frozenAt ? `frozen ${moment(frozenAt)}` : 'not frozen'} · {author}
          </p>
        </div>
        {state === 'frozen' ? (
          <>
            {release.hasScans && (
              <a
                href={requestFor(releasesApi.exportScans, which).url}
                download
                title="The scans as NIfTI files, under the names in the export. It can be very large."
                className={buttonClass('quiet')}
              >
                Scans
              </a>
            )}
            <a
              href={urlOf('source')}
              download
              title="Names patients and volumes as your files did. Do not share it outside the study."
              className={buttonClass('quiet')}
            >
              With source names
            </a>
            <a href={urlOf('pseudonyms')} download className={buttonClass('primary')}>
              <Download aria-hidden /> Export
            </a>
          </>
        ) : (
          <Button disabled={discard.isPending} onClick={() => discard.mutate(which)}>
            {state === 'failed' ? 'Discard' : 'Cancel'}
          </Button>
        )}
      </div>
      <ErrorNotice error={discard.error} />
      {state === 'gathering' && <ProgressBar label="Gathering" fraction={fraction} />}
      {state === 'failed' && (
        <Notice tone="bad">This release could not be gathered. The server’s log says why.</Notice>
      )}
      {amendments.length > 0 && (
        <Notice tone="warn">
          {amendments.map(({ at, patient, cases, items }) => (
            <p key={patient}>
              Amended {moment(at)}: {patient} was withdrawn, with {count(cases.length, 'case')} and{' '}
              {count(items, 'included item')}.
            </p>
          ))}
          <p className="text-quiet text-xs">
            Earlier exports still hold them. Export again, and replace every copy.
          </p>
        </Notice>
      )}
      {state === 'frozen' && <Counts release={release} />}
    </article>
  );
}
