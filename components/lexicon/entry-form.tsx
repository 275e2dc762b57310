import { useId, useState, type ReactNode } from 'react';
import { entriesIn, withEdits, type SectionName } from '@/lib/domain/lexicon/edits';
import { Button } from '../ui/button';
import { Field, TextArea } from '../ui/field';
import { ErrorNotice } from '../ui/notice';
import { SECTION_FORMS } from './sections';
import { compile, type LexiconDraft } from './use-lexicon-draft';

interface EntryFormProps {
  draft: LexiconDraft;
  section: SectionName;
  /** Null for a new entry. Others refer to an entry by its name, so that is not changed. */
  name: string | null;
  onDone(name: string): void;
}

export function EntryForm({ draft, section, name: given, onDone }: EntryFormProps): ReactNode {
  const { columns, noun, cellsOf, valueOf } = SECTION_FORMS[section];
  const entries = entriesIn(draft.data, section);
  const id = useId();
  const [typedName, setTypedName] = useState('');
  const [cells, setCells] = useState(() =>
    given === null ? columns.map(() => '') : cellsOf(entries.get(given)),
  );
  const [fault, setFault] = useState<Error | null>(null);
  function apply(value: unknown): void {
    const name = given ?? typedName.trim().toLowerCase();
    const data = withEdits(draft.data, [{ section, name, value }]);
    const checked =
      given === null && entries.has(name) ? new Error(`There is already such a ${noun}.`) : compile(data);
    if (checked instanceof Error) return setFault(checked);
    draft.set(data);
    onDone(name);
  }
  return (
    <form
      className="grid gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        apply(valueOf(cells));
      }}
    >
      {given === null && (
        <Field
          label="Name"
          required
          autoFocus
          value={typedName}
          onChange={({ target }) => setTypedName(target.value)}
        />
      )}
      {columns.map(({ key, label, hint, isList, linksTo }, at) =>
        isList ? (
          <div key={key} className="grid gap-1">
            <label htmlFor={id + key} className="font-medium">
              {label}
            </label>
            <TextArea
              id={id + key}
              maxLength={undefined}
              value={cells[at]}
              onText={(text) => setCells(cells.with(at, text))}
            />
            <p className="text-quiet text-xs">{hint}</p>
          </div>
        ) : (
          <div key={key}>
            <Field
              {...{ label, hint }}
              list={linksTo && id + key}
              value={cells[at]}
              onChange={({ target }) => setCells(cells.with(at, target.value))}
            />
            {linksTo && (
              <datalist id={id + key}>
                {[...entriesIn(draft.data, linksTo).keys()].map((name) => (
                  <option key={name} value={name} />
                ))}
              </datalist>
            )}
          </div>
        ),
      )}
      <ErrorNotice error={fault} />
      <div className="flex justify-end gap-2">
        {given !== null && section !== 'sides' && (
          <Button className="mr-auto" onClick={() => apply(null)}>
            Remove the {noun}
          </Button>
        )}
        <Button type="submit" tone="primary">
          Apply
        </Button>
      </div>
    </form>
  );
}
