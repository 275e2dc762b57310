'use client';

import clsx from 'clsx';
import { CircleAlert, CircleCheck, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApi } from '@/lib/client/api';
import {
  CHECK_LABELS,
  installationApi,
  type Check,
  type InstallationStatus,
} from '@/lib/contracts/installation';
import { sizeInWords } from '@/lib/domain/byte-size';
import { PageFrame } from '../shell/page-frame';
import { CARD_CLASS, Section, Table } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { moment } from '../ui/wording';

const STATES = {
  ok: { Icon: CircleCheck, word: 'Fine', colour: 'text-quiet' },
  warning: { Icon: TriangleAlert, word: 'Warning', colour: 'text-warn' },
  fault: { Icon: CircleAlert, word: 'Fault', colour: 'text-bad' },
};

/** Messages are shared with the command line, where commands stand between backticks. */
function WithCommands({ text }: { text: string }): ReactNode {
  return text.split('`').map((part, n) => (n % 2 === 1 ? <code key={n}>{part}</code> : part));
}

function CheckRow({ check: { name, state, message, advice } }: { check: Check }): ReactNode {
  const { Icon, word, colour } = STATES[state];
  return (
    <tr className="align-top">
      <th scope="row" className="font-medium whitespace-nowrap">
        {CHECK_LABELS[name]}
      </th>
      <td>
        <span className={clsx('flex items-center gap-1.5', colour)}>
          <Icon aria-hidden className="size-4" />
          {word}
        </span>
      </td>
      <td className="w-full">
        <WithCommands text={message} />
        {advice && (
          <p className="text-quiet">
            <WithCommands text={advice} />
          </p>
        )}
      </td>
    </tr>
  );
}

function Figures({ status: { lastBackupAt, disk, database } }: { status: InstallationStatus }): ReactNode {
  const figures = [
    ['Last backup', lastBackupAt ? moment(lastBackupAt) : 'Never'],
    ['Free disk', disk ? `${sizeInWords(disk.freeBytes)} of ${sizeInWords(disk.totalBytes)}` : 'Unknown'],
    ['Database', database === 'embedded' ? 'Embedded' : 'Postgres server'],
  ];
  return (
    <dl className="grid gap-3 sm:grid-cols-3">
      {figures.map(([name, value]) => (
        <div key={name} className={CARD_CLASS}>
          <dt className="text-quiet">{name}</dt>
          <dd className="text-lg font-semibold">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function RollingBackups({ backups }: { backups: InstallationStatus['rollingBackups'] }): ReactNode {
  return (
    <Section title="Rolling backups">
      <p className="text-quiet max-w-4xl">
        A power cut can damage the embedded database. With the server stopped,{' '}
        <code>deltaread restore --rolling</code> then comes back from the newest of these. They lie on the
        same disk and hold no scans, so they do not replace a backup.
      </p>
      <Table head={['Taken', 'Reason', 'Size', 'Name']}>
        {backups.map(({ name, kind, takenAt, bytes }) => (
          <tr key={name}>
            <td>{moment(takenAt)}</td>
            <td>{kind === 'beforeMigration' ? 'Before an upgrade' : 'Regular'}</td>
            <td>{sizeInWords(bytes)}</td>
            <td>
              <code>{name}</code>
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}

export function InstallationPage(): ReactNode {
  return (
    <PageFrame>
      <Loaded query={useApi(installationApi.status, {}, { refetchInterval: 60_000 })}>
        {(status) => (
          <>
            <Section title="Installation">
              <Figures status={status} />
              <Table head={['Check', 'State', 'Finding']}>
                {status.checks.map((check, n) => (
                  <CheckRow key={n} check={check} />
                ))}
              </Table>
              <p className="text-quiet">
                On the server, <code>deltaread doctor</code> also reads every row, and checks every stored
                scan against its hash.
              </p>
            </Section>
            {status.rollingBackups.length > 0 && <RollingBackups backups={status.rollingBackups} />}
          </>
        )}
      </Loaded>
    </PageFrame>
  );
}
