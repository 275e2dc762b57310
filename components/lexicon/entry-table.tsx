import { useState, type ReactNode } from 'react';
import { entriesIn, SECTION_NAMES, type SectionName } from '@/lib/domain/lexicon/edits';
import { readingsOf } from '@/lib/domain/lexicon/words';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { INPUT_CLASS } from '../ui/field';
import { Empty, Table } from '../ui/layout';
import { Badge } from '../ui/notice';
import { Pager } from '../ui/pager';
import { EntryForm } from './entry-form';
import { SECTION_FORMS } from './sections';
import type { LexiconDraft } from './use-lexicon-draft';

const PER_PAGE = 25;

function rowsOf(
  { data }: LexiconDraft,
  section: SectionName,
  search: string,
): { name: string; cells: string[] }[] {
  const wanted = search.trim().toLowerCase();
  const holds = (cell: string): boolean =>
    cell
      .split(/[\n,]/)
      .flatMap(readingsOf)
      .some((reading) => reading.toLowerCase().includes(wanted));
  return [...entriesIn(data, section)]
    .map(([name, value]) => ({ name, cells: SECTION_FORMS[section].cellsOf(value) }))
    .filter(({ name, cells }) => !wanted || [name, ...cells].some(holds))
    .sort((a, b) => a.name.localeCompare(b.name, 'en'));
}

export function EntryTable({ draft }: { draft: LexiconDraft }): ReactNode {
  const [{ section, search, page }, setView] = useState({
    section: 'findings' as SectionName,
    search: '',
    page: 1,
  });
  const [opened, setOpened] = useState<{ name: string | null } | null>(null);
  const { noun, help, columns } = SECTION_FORMS[section];
  const rows = rowsOf(draft, section, search);
  return (
    <div className="grid min-w-0 content-start gap-3">
      <div role="group" aria-label="Part of the lexicon" className="flex flex-wrap gap-1">
        {SECTION_NAMES.map((name) => (
          <Button
            key={name}
            small
            aria-pressed={name === section}
            onClick={() => setView({ section: name, search, page: 1 })}
          >
            {SECTION_FORMS[name].title}{' '}
            <span className="text-quiet">{rowsOf(draft, name, search).length}</span>
          </Button>
        ))}
      </div>
      <div className="flex items-center gap-3">
        <input
          type="search"
          aria-label="Search the lexicon"
          placeholder="Search"
          className={INPUT_CLASS}
          value={search}
          onChange={({ target }) => setView({ section, search: target.value, page: 1 })}
        />
        <p className="text-quiet flex-1 text-xs">{help}</p>
        {section !== 'sides' && <Button onClick={() => setOpened({ name: null })}>New {noun}</Button>}
      </div>
      {rows.length === 0 ? (
        <Empty>No {noun} matches.</Empty>
      ) : (
        <Table head={['Name', ...columns.map(({ label }) => label)]}>
          {rows.slice((page - 1) * PER_PAGE, page * PER_PAGE).map(({ name, cells }) => (
            <tr key={name} className="align-top">
              <th scope="row" className="font-medium">
                <button className="text-accent text-left hover:underline" onClick={() => setOpened({ name })}>
                  {name}
                </button>{' '}
                {draft.edits.some((edit) => edit.section === section && edit.name === name) && (
                  <Badge warn>Not saved</Badge>
                )}
              </th>
              {cells.map((cell, at) => (
                <td key={at} className={`text-quiet text-xs ${at === 0 ? 'written' : ''}`}>
                  {section === 'attributes' ? cell : cell.replaceAll('\n', ', ')}
                </td>
              ))}
            </tr>
          ))}
        </Table>
      )}
      <Pager
        page={page}
        total={rows.length}
        perPage={PER_PAGE}
        onPage={(next) => setView({ section, search, page: next })}
      />
      <Dialog title={opened?.name ?? `New ${noun}`} open={opened !== null} onClose={() => setOpened(null)}>
        {opened && (
          <EntryForm
            {...{ draft, section }}
            name={opened.name}
            onDone={(name) => {
              if (opened.name === null) setView({ section, search: name, page: 1 });
              setOpened(null);
            }}
          />
        )}
      </Dialog>
    </div>
  );
}
