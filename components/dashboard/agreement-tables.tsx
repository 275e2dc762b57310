import type { ReactNode } from 'react';
import type { RubricResult } from '@/lib/contracts/results';
import { CEILING_WARNING } from '@/lib/domain/agreement/ceiling';
import { STATISTIC_LABELS, type Statistic, type StatisticName } from '@/lib/domain/agreement/statistic';
import { ITEM_KIND_LABELS } from '@/lib/domain/study/item';
import { Section, Table } from '../ui/layout';
import { Badge } from '../ui/notice';

const COLUMNS: Record<RubricResult['item']['scale'], StatisticName[]> = {
  likert: ['percentAgreement', 'withinOneAgreement', 'quadraticKappa', 'krippendorffAlpha', 'gwetAc2'],
  yesNo: ['percentAgreement', 'cohenKappa', 'fleissKappa', 'krippendorffAlpha', 'gwetAc1'],
};

const remarkOn = (statistic: Statistic | undefined): string | undefined =>
  statistic?.estimate === null ? statistic.reason : statistic?.note;

function format(name: StatisticName, value: number): string {
  if (name.endsWith('Agreement')) return `${(100 * value).toFixed(1)}%`;
  return value.toFixed(2).replace('-0.00', '0.00').replace('-', '−');
}

function Cell({
  name,
  statistic,
  remarks,
}: {
  name: StatisticName;
  statistic?: Statistic;
  remarks: string[];
}): ReactNode {
  if (!statistic) return <td className="text-quiet">—</td>;
  const remark = remarkOn(statistic);
  return (
    <td title={remark} className="whitespace-nowrap tabular-nums">
      {statistic.estimate === null ? (
        <span className="text-quiet">undefined</span>
      ) : (
        format(name, statistic.estimate)
      )}
      {remark && <sup className="text-quiet"> {String.fromCharCode(97 + remarks.indexOf(remark))}</sup>}
      {statistic.estimate !== null && statistic.ci && (
        <span className="text-quiet block text-xs">
          {statistic.ci.map((bound) => format(name, bound)).join(' to ')}
        </span>
      )}
    </td>
  );
}

export function AgreementTables({ rubric }: { rubric: RubricResult[] }): ReactNode {
  const remarks = [
    ...new Set(
      rubric.flatMap(({ item, agreement }) =>
        COLUMNS[item.scale].flatMap((name) => remarkOn(agreement[name]) ?? []),
      ),
    ),
  ];
  return (
    <Section title="Agreement">
      {(['likert', 'yesNo'] as const).map((scale) => {
        const rows = rubric.filter(({ item }) => item.scale === scale);
        const names = COLUMNS[scale].filter((name) => rows.some(({ agreement }) => name in agreement));
        return (
          <Table
            key={scale}
            head={[
              scale === 'likert' ? 'Rated 1 to 5' : 'Yes or no',
              'Cases',
              ...names.map((name) => STATISTIC_LABELS[name]),
            ]}
          >
            {rows.map(({ item, agreement, nearCeiling }) => (
              <tr key={item.key}>
                <th scope="row" className="w-[24rem] font-medium">
                  <span className="text-quiet font-normal">{ITEM_KIND_LABELS[item.about]}: </span>
                  {item.label} {nearCeiling && <Badge warn>Ceiling</Badge>}
                </th>
                <td>{agreement.percentAgreement.estimate === null ? 0 : agreement.percentAgreement.n}</td>
                {names.map((name) => (
                  <Cell key={name} name={name} statistic={agreement[name]} remarks={remarks} />
                ))}
              </tr>
            ))}
          </Table>
        );
      })}
      <div className="text-quiet grid gap-1 text-xs">
        <p>
          Cases are those with two or more submitted reads. Intervals are 95%, by patient, and treat the
          readers as fixed.
        </p>
        {remarks.map((remark, place) => (
          <p key={remark}>
            <sup>{String.fromCharCode(97 + place)}</sup> {remark}
          </p>
        ))}
        {rubric.some(({ nearCeiling }) => nearCeiling) && (
          <p>
            <span className="text-warn">Ceiling.</span> {CEILING_WARNING}
          </p>
        )}
      </div>
    </Section>
  );
}
