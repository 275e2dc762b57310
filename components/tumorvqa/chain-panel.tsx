import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { RunDetails } from '@/lib/contracts/leaderboard';
import { chainOf, type ChainLevel, type ChainRow } from '@/lib/domain/benchmarks/tumorvqa/scoring/chain';
import { CHAIN_LEVELS, LEVEL_LABELS } from '@/lib/domain/benchmarks/tumorvqa/subtypes';
import { Section, Table } from '../ui/layout';

/** Okabe and Ito's, which stay apart in colour blindness. The table gives each figure in words too. */
const COLOURS: Record<ChainLevel | 'right', string> = {
  right: 'bg-edge/60',
  recognition: 'bg-[#d55e00]',
  measurement: 'bg-[#f0e442]',
  'visual reasoning': 'bg-[#56b4e9]',
  'medical reasoning': 'bg-[#cc79a7]',
};

const share = ({ n, right }: ChainRow['afterSound']): ReactNode =>
  n === 0 ? (
    '–'
  ) : (
    <>
      {Math.round((100 * right) / n)}% <span className="text-quiet text-xs">of {n.toLocaleString('en')}</span>
    </>
  );

const Key = ({ of, children }: { of: keyof typeof COLOURS; children: string }): ReactNode => (
  <span className="flex items-center gap-1.5">
    <span aria-hidden className={clsx('size-2.5 shrink-0 rounded-xs', COLOURS[of])} />
    {children}
  </span>
);

export function ChainPanel({ run }: { run: RunDetails }): ReactNode {
  const rows = chainOf(run.result?.sums ?? {});
  if (rows.length === 0) return null;
  const levels = rows.map(({ level }) => level);
  const errorsAt = (level: ChainLevel): number => rows.reduce((sum, { brokeAt }) => sum + brokeAt[level], 0);
  const errors = levels.reduce((sum, level) => sum + errorsAt(level), 0);
  const [worst] = levels.toSorted((a, b) => errorsAt(b) - errorsAt(a));
  return (
    <Section title="Where the chain breaks">
      <p className="text-quiet">
        {errors > 0 && (
          <b className="text-ink font-semibold">
            {errorsAt(worst).toLocaleString('en')} of {errors.toLocaleString('en')} wrong answers go back to{' '}
            {worst}.{' '}
          </b>
        )}
        Each is put down to the lowest level that failed on the same organ, or its lesions, in the same scan.
        A typed measurement is right within 10%.
      </p>
      <Table
        head={[
          'Level',
          '',
          <Key key="right" of="right">
            Right
          </Key>,
          ...levels.map((level) => <Key key={level} of={level}>{`Broke at ${level}`}</Key>),
          'Right where lower levels held',
          'Right where one failed',
        ]}
      >
        {rows.map((row) => (
          <tr key={row.level} className="whitespace-nowrap tabular-nums">
            <th scope="row" className="font-medium">
              {LEVEL_LABELS[row.level]}
            </th>
            <td className="w-1/4 min-w-32">
              <div aria-hidden className="flex h-3.5 overflow-hidden rounded-sm">
                <span className={COLOURS.right} style={{ flexGrow: row.right }} />
                {CHAIN_LEVELS.map((at) => (
                  <span key={at} className={COLOURS[at]} style={{ flexGrow: row.brokeAt[at] }} />
                ))}
              </div>
            </td>
            <td>{share(row)}</td>
            {levels.map((at) => (
              <td key={at}>
                {levels.indexOf(at) > levels.indexOf(row.level) ? '' : row.brokeAt[at].toLocaleString('en')}
              </td>
            ))}
            <td>{share(row.afterSound)}</td>
            <td>{share(row.afterFailed)}</td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
