import { useQueryClient } from '@tanstack/react-query';
import clsx from 'clsx';
import { useMemo, useState, type ReactNode } from 'react';
import { useAction } from '@/lib/client/api';
import { fineBenchApi, type FineBenchOverview } from '@/lib/contracts/finebench';
import type { Frequency } from '@/lib/domain/benchmarks/finebench/frequencies';
import { membersOf } from '@/lib/domain/benchmarks/finebench/schema';
import { usageOf } from '@/lib/domain/benchmarks/finebench/schema-usage';
import { useStudy } from '../studies/study-layout';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { INPUT_CLASS } from '../ui/field';
import { Empty } from '../ui/layout';
import { ErrorNotice } from '../ui/notice';
import {
  CommentDialog,
  MergeDialog,
  RareDialog,
  SplitDialog,
  type Editing,
  type Target,
} from './edit-dialogs';
import { FindingPanel, type DialogName } from './finding-panel';
import { SchemaVersions } from './schema-versions';

const DIALOGS = { Split: SplitDialog, Merge: MergeDialog, Comment: CommentDialog };

export function SchemaEditor({
  overview,
  frequencies,
}: {
  overview: FineBenchOverview;
  frequencies: Frequency[];
}): ReactNode {
  const { schema, version, versions } = overview;
  const [studyId, queries] = [useStudy().id, useQueryClient()];
  const usage = useMemo(() => usageOf(schema, frequencies), [schema, frequencies]);
  const [search, setSearch] = useState('');
  // A member's name, so that the finding stays chosen through a merge or a split.
  const [member, setMember] = useState<string | null>(null);
  const [dialog, setDialog] = useState<'rare' | 'versions' | { name: DialogName; target: Target } | null>(
    null,
  );
  const save = useAction(fineBenchApi.editSchema, () => setDialog(null));
  const listed = usage.filter(({ name }) => name.includes(search.trim().toLowerCase()));
  const chosen =
    listed.find(({ name }) => member !== null && membersOf(name).includes(member)) ?? listed.at(0);

  function send(edit: Parameters<typeof save.mutate>[0]['edit']): void {
    if (chosen) setMember(membersOf(chosen.name)[0]);
    // After a colleague's edit, the newer schema is fetched.
    save.mutate({ studyId, basedOn: version, edit }, { onError: () => void queries.invalidateQueries() });
  }
  function show(next: typeof dialog): void {
    save.reset();
    setDialog(next);
  }
  const editing: Editing = {
    usage,
    isPending: save.isPending,
    error: save.error,
    apply: send,
    close: () => show(null),
  };
  const TargetDialog = typeof dialog === 'object' && dialog ? DIALOGS[dialog.name] : null;
  return (
    <div className="grid gap-3">
      <div className="flex flex-wrap items-center gap-2">
        <p role="status" aria-label="Schema version" className="written text-quiet min-w-0 flex-1">
          Version {version}: {versions.at(0)?.note ?? 'as DeltaRead ships it'}
        </p>
        {version > 0 && (
          <Button
            small
            disabled={save.isPending}
            onClick={() => send({ action: 'restore', version: version - 1 })}
          >
            Undo
          </Button>
        )}
        <Button small disabled={overview.extracted === 0} onClick={() => show('rare')}>
          Remove what is rare…
        </Button>
        <Button small onClick={() => show('versions')}>
          Versions…
        </Button>
      </div>
      {dialog === null && <ErrorNotice error={save.error} />}
      <div className="grid items-start gap-5 md:grid-cols-[18rem_minmax(0,1fr)]">
        <div className="grid gap-2">
          <input
            type="search"
            aria-label="Find a finding"
            placeholder="Find a finding"
            className={INPUT_CLASS}
            value={search}
            onChange={({ target }) => setSearch(target.value)}
          />
          <ul
            aria-label="Findings"
            className="border-line bg-panel max-h-[70vh] overflow-y-auto rounded-lg border p-1"
          >
            {listed.map((finding) => (
              <li key={finding.name}>
                <button
                  type="button"
                  aria-current={finding === chosen || undefined}
                  className="hover:bg-raised aria-[current]:bg-accent/20 flex w-full items-baseline gap-2 rounded px-2 py-1 text-left"
                  onClick={() => setMember(membersOf(finding.name)[0])}
                >
                  <span className={clsx('written min-w-0 flex-1', finding.reports === 0 && 'text-quiet')}>
                    {finding.name}
                  </span>
                  {!finding.asked && <span className="text-warn text-xs whitespace-nowrap">not asked</span>}
                  <span className="text-quiet text-xs tabular-nums">
                    {finding.reports.toLocaleString('en')}
                  </span>
                </button>
              </li>
            ))}
          </ul>
        </div>
        {chosen ? (
          <FindingPanel
            key={chosen.name}
            finding={chosen}
            editing={editing}
            onDialog={(name, target) => show({ name, target })}
          />
        ) : (
          <Empty>No finding has that name.</Empty>
        )}
      </div>
      {TargetDialog && typeof dialog === 'object' && dialog && (
        <TargetDialog editing={editing} {...dialog.target} />
      )}
      {dialog === 'rare' && <RareDialog editing={editing} />}
      <Dialog title="Versions of the schema" open={dialog === 'versions'} onClose={editing.close}>
        <ErrorNotice error={save.error} />
        <SchemaVersions
          overview={overview}
          disabled={save.isPending}
          onRestore={(earlier) => send({ action: 'restore', version: earlier })}
        />
      </Dialog>
    </div>
  );
}
