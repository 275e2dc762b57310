import clsx from 'clsx';
import { useState, type ReactNode } from 'react';
import { LOCATION } from '@/lib/domain/benchmarks/finebench/observation';
import { membersOf } from '@/lib/domain/benchmarks/finebench/schema';
import type { AttributeUsage, FindingUsage } from '@/lib/domain/benchmarks/finebench/schema-usage';
import { Button } from '../ui/button';
import { Table } from '../ui/layout';
import { Badge } from '../ui/notice';
import { count } from '../ui/wording';
import type { Editing, Target } from './edit-dialogs';
import { ExtractedReports } from './extracted-reports';

export type DialogName = 'Split' | 'Merge' | 'Comment';

interface Props {
  editing: Editing;
  onDialog(name: DialogName, target: Target): void;
}

function canSplit({ finding, attribute }: Target): boolean {
  if (!attribute) return membersOf(finding.name).length > 1;
  return attribute.name === LOCATION || (attribute.asked?.values.length ?? 0) >= 4;
}

function Actions({ editing, onDialog, ...target }: Props & Target): ReactNode {
  const { finding, attribute } = target;
  const { name, asked } = attribute ?? finding;
  const names = { finding: finding.name, attribute: attribute?.name ?? null };
  const button = (word: string, onClick: () => void, isOffered = true): ReactNode => (
    <Button
      key={word}
      small
      tone={attribute ? 'quiet' : 'plain'}
      aria-label={`${word} ${name}`}
      disabled={!isOffered || editing.isPending}
      onClick={onClick}
    >
      {word}
    </Button>
  );
  const values = attribute?.values.map(({ value }) => value) ?? [];
  return (
    <div className="flex justify-end gap-1">
      {asked
        ? [
            button('Remove', () => editing.apply({ action: 'remove', targets: [names] })),
            ...(['Split', 'Merge', 'Comment'] as const).map((word) =>
              button(word, () => onDialog(word, target), word !== 'Split' || canSplit(target)),
            ),
          ]
        : button(
            'Add',
            () => editing.apply({ action: 'add', ...names, values }),
            !attribute || finding.asked !== null,
          )}
    </div>
  );
}

const MOST_VALUES = 8;

function Values({ attribute: { asked, values } }: { attribute: AttributeUsage }): ReactNode {
  if (asked?.from.includes(LOCATION) || (!asked && values.length === 0))
    return asked?.type === 'choice' ? asked.values.join(', ') : 'a place';
  if (asked?.type === 'number') return `a number, in ${asked.unit}`;
  const unseen = asked?.values.filter((value) => !values.some((one) => one.value === value)) ?? [];
  return (
    <>
      {values
        .slice(0, MOST_VALUES)
        .map(({ value, reports }) => `${value} (${reports})`)
        .join(', ')}
      {values.length > MOST_VALUES && ', …'}
      <span className="text-quiet">
        {unseen.length > 0 && `${values.length > 0 ? ', ' : ''}${unseen.join(', ')}`}
      </span>
    </>
  );
}

export function FindingPanel({ finding, ...props }: Props & { finding: FindingUsage }): ReactNode {
  const [shownAt, setShownAt] = useState<string | null>(null);
  const keyOf = ({ name, asked }: AttributeUsage): string => `${name} ${asked === null}`;
  const shown =
    finding.attributes.find((attribute) => keyOf(attribute) === shownAt && attribute.reports > 0) ?? finding;
  return (
    <section aria-label={finding.name} className="grid min-w-0 content-start gap-3">
      <div className="flex flex-wrap items-center gap-2">
        <h3 className="written text-base font-semibold">{finding.name}</h3>
        <span className="text-quiet">{count(finding.reports, 'report')}</span>
        {!finding.asked && <Badge warn>Not asked about</Badge>}
        <span className="flex-1" />
        <Actions finding={finding} attribute={null} {...props} />
      </div>
      {finding.asked?.comment && <p className="written text-quiet italic">{finding.asked.comment}</p>}
      {finding.attributes.length > 0 && (
        <Table
          head={[
            'Attribute',
            'Reports',
            'Answers',
            <span key="" className="sr-only">
              Actions
            </span>,
          ]}
        >
          {finding.attributes.map((attribute) => (
            <tr key={keyOf(attribute)} className={clsx('[&>*]:py-1!', attribute === shown && 'bg-raised')}>
              <th scope="row" className="written min-w-36 font-medium">
                {attribute.name} {!attribute.asked && finding.asked && <Badge warn>Not asked</Badge>}
              </th>
              <td className="tabular-nums">
                <Button
                  small
                  tone="quiet"
                  className={clsx(attribute.reports > 0 && 'text-accent! underline')}
                  aria-label={`Examples of ${attribute.name}: ${count(attribute.reports, 'report')}`}
                  disabled={attribute.reports === 0}
                  onClick={() => setShownAt(attribute === shown ? null : keyOf(attribute))}
                >
                  {attribute.reports.toLocaleString('en')}
                </Button>
              </td>
              <td className="written text-[0.8125rem]">
                <Values attribute={attribute} />
                {attribute.asked?.comment && <p className="text-quiet italic">{attribute.asked.comment}</p>}
              </td>
              <td>
                <Actions finding={finding} attribute={attribute} {...props} />
              </td>
            </tr>
          ))}
        </Table>
      )}
      {shown.reports > 0 && (
        <>
          <h4 className="written font-semibold">Examples of {shown.name}</h4>
          <ExtractedReports key={shown.keys.join()} keys={shown.keys} />
        </>
      )}
    </section>
  );
}
