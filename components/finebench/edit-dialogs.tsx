import { useState, type FormEvent, type ReactNode } from 'react';
import { LOCATION } from '@/lib/domain/benchmarks/finebench/observation';
import type { SchemaEdit } from '@/lib/domain/benchmarks/finebench/schema-edits';
import type { AttributeUsage, FindingUsage } from '@/lib/domain/benchmarks/finebench/schema-usage';
import { Button } from '../ui/button';
import { Count, Pick, Ticks } from '../ui/controls';
import { Dialog } from '../ui/dialog';
import { Field, TextArea } from '../ui/field';
import { ErrorNotice } from '../ui/notice';
import { count } from '../ui/wording';

export interface Editing {
  /** Every finding of the schema, and those outside it. */
  usage: FindingUsage[];
  isPending: boolean;
  error: Error | null;
  apply(edit: SchemaEdit): void;
  close(): void;
}

export interface Target {
  finding: FindingUsage;
  attribute: AttributeUsage | null;
}
type Props = Target & { editing: Editing };

const titleOf = ({ finding, attribute }: Target): string =>
  `“${attribute ? `${finding.name}: ${attribute.name}` : finding.name}”`;
const namesOf = ({ finding, attribute }: Target) => ({
  finding: finding.name,
  attribute: attribute?.name ?? null,
});

function EditForm(props: {
  title: string;
  action: string;
  editing: Editing;
  edit: SchemaEdit | null;
  children: ReactNode;
}): ReactNode {
  const { title, action, editing, edit, children } = props;
  function submit(event: FormEvent): void {
    event.preventDefault();
    if (edit) editing.apply(edit);
  }
  return (
    <Dialog title={title} open onClose={editing.close}>
      <form className="grid gap-4" onSubmit={submit}>
        {children}
        <ErrorNotice error={editing.error} />
        <Button
          type="submit"
          tone="primary"
          className="justify-self-end"
          disabled={!edit || editing.isPending}
        >
          {action}
        </Button>
      </form>
    </Dialog>
  );
}

export function CommentDialog({ editing, ...target }: Props): ReactNode {
  const [comment, setComment] = useState((target.attribute ?? target.finding).asked?.comment ?? '');
  return (
    <EditForm
      title={`Comment on ${titleOf(target)}`}
      action="Save"
      editing={editing}
      edit={{ action: 'comment', ...namesOf(target), comment }}
    >
      <p className="text-quiet">
        Say what it means in this study. A language model that extracts facts is given it too.
      </p>
      <TextArea
        aria-label="Comment"
        autoFocus
        rows={3}
        maxLength={1000}
        value={comment}
        onText={setComment}
      />
    </EditForm>
  );
}

export function SplitDialog({ editing, ...target }: Props): ReactNode {
  const [name, setName] = useState('');
  const [values, setValues] = useState<string[]>([]);
  const { attribute } = target;
  const byValues = attribute !== null && attribute.name !== LOCATION;
  const labelOf = (value: string): string =>
    `${value} (${attribute?.values.find((one) => one.value === value)?.reports ?? 0})`;
  const edit =
    byValues && (!name.trim() || values.length === 0)
      ? null
      : { action: 'split' as const, ...namesOf(target), name, values };
  return (
    <EditForm title={`Split ${titleOf(target)}`} action="Split" editing={editing} edit={edit}>
      {byValues ? (
        <>
          <Ticks
            label="Choices to move"
            value={values}
            options={(attribute.asked?.values ?? []).map((value) => [value, labelOf(value)])}
            onChange={setValues}
          />
          <Field
            label="Name of the new attribute"
            maxLength={80}
            value={name}
            onChange={({ target: { value } }) => setName(value)}
          />
        </>
      ) : (
        <p>
          {attribute
            ? 'The side and the site will be two questions.'
            : 'Its members will be asked about separately again.'}
        </p>
      )}
    </EditForm>
  );
}

export function MergeDialog({ editing, ...target }: Props): ReactNode {
  const { finding, attribute } = target;
  const own = attribute?.asked;
  const others = own
    ? finding.attributes.filter(
        ({ asked }) =>
          asked &&
          asked !== own &&
          (own.from.includes(LOCATION)
            ? asked.from.includes(LOCATION)
            : !asked.from.includes(LOCATION) && asked.type === own.type && asked.unit === own.unit),
      )
    : editing.usage.filter((one) => one.asked && one !== finding);
  const [other, setOther] = useState(others.at(0)?.name ?? null);
  const [name, setName] = useState(attribute?.name ?? '');
  const edit: SchemaEdit | null =
    other === null || (attribute && !name.trim())
      ? null
      : attribute
        ? { action: 'mergeAttributes', finding: finding.name, attributes: [attribute.name, other], name }
        : { action: 'mergeFindings', findings: [finding.name, other] };
  return (
    <EditForm title={`Merge ${titleOf(target)}`} action="Merge" editing={editing} edit={edit}>
      {other === null ? (
        <p>No other attribute of this finding has the same kind of answer.</p>
      ) : (
        <Pick
          label="With"
          value={other}
          options={others.map((one) => [one.name, `${one.name} (${count(one.reports, 'report')})`])}
          onChange={(chosen) => setOther(chosen)}
        />
      )}
      {own && other !== null && !own.from.includes(LOCATION) && (
        <Field
          label="Name of the merged attribute"
          maxLength={80}
          value={name}
          onChange={({ target: { value } }) => setName(value)}
        />
      )}
    </EditForm>
  );
}

/** CT-FineBench dropped the pairs that it saw fewer times than this, in 44,302 reports. */
const PAPER_LEAST = 50;

export function RareDialog({ editing }: { editing: Editing }): ReactNode {
  const [least, setLeast] = useState<number | null>(2);
  const isRare = ({ asked, reports }: FindingUsage | AttributeUsage): boolean =>
    asked !== null && reports < (least ?? 0);
  const targets = editing.usage.flatMap((finding) =>
    isRare(finding)
      ? [namesOf({ finding, attribute: null })]
      : finding.attributes.filter(isRare).map((attribute) => namesOf({ finding, attribute })),
  );
  const findings = targets.filter(({ attribute }) => attribute === null).length;
  return (
    <EditForm
      title="Remove what is rare"
      action="Remove"
      editing={editing}
      edit={targets.length > 0 ? { action: 'remove', targets } : null}
    >
      <Count
        label="Keep what at least this many reports state"
        hint={`The paper used ${PAPER_LEAST}.`}
        min={1}
        max={1e6}
        value={least}
        onChange={setLeast}
      />
      <p role="status">
        This removes {count(findings, 'finding')}, and {count(targets.length - findings, 'attribute')} of
        others.
      </p>
    </EditForm>
  );
}
