'use client';

import { useMutation, useQueryClient } from '@tanstack/react-query';
import clsx from 'clsx';
import { useRef, useState, type ReactNode } from 'react';
import { call, fetchOk, useApi } from '@/lib/client/api';
import { requestFor } from '@/lib/contracts/endpoint';
import { lexiconApi, type LexiconVersion } from '@/lib/contracts/lexicon';
import { entriesIn, type Edit } from '@/lib/domain/lexicon/edits';
import type { LexiconData } from '@/lib/domain/lexicon/lexicon-data';
import { useStudy } from '../studies/study-layout';
import { Button, buttonClass } from '../ui/button';
import { Field } from '../ui/field';
import { CARD_CLASS, Section } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Badge, ErrorNotice } from '../ui/notice';
import { count, moment } from '../ui/wording';
import { EntryTable } from './entry-table';
import { SECTION_FORMS } from './sections';
import { TryOut } from './try-out';
import { useLexiconDraft, type LexiconDraft } from './use-lexicon-draft';

function describeEdit(saved: LexiconData, { section, name, value }: Edit): string {
  const verb = value === null ? 'Removed' : entriesIn(saved, section).has(name) ? 'Changed' : 'Added';
  return `${verb} the ${SECTION_FORMS[section].noun} “${name}”`;
}

function Unsaved({ draft, follows }: { draft: LexiconDraft; follows: number }): ReactNode {
  const studyId = useStudy().id;
  const [note, setNote] = useState('');
  const queries = useQueryClient();
  const save = useMutation({
    mutationFn: (typed: string) =>
      call(lexiconApi.save, { studyId, follows, lexicon: draft.data, note: typed }),
    // After a refusal too: the edits are then laid on the version that got in first.
    async onSettled(saved) {
      await queries.invalidateQueries();
      if (saved) draft.set(draft.saved);
    },
  });
  const lines = draft.edits.map((edit) => describeEdit(draft.saved, edit));
  const summary = lines.length > 3 ? count(lines.length, 'change') : lines.join('; ');
  return (
    <form
      aria-label="Unsaved changes"
      className={clsx(CARD_CLASS, 'border-warn/40 grid gap-2')}
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate(note.trim() || summary.slice(0, 1000));
      }}
    >
      <h3 className="font-semibold">{count(lines.length, 'change')}, not saved</h3>
      <ul className="text-quiet written max-h-32 overflow-y-auto text-xs">
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      <Field
        label="Note (optional)"
        maxLength={1000}
        value={note}
        onChange={({ target }) => setNote(target.value)}
      />
      <ErrorNotice error={draft.lexicon instanceof Error ? draft.lexicon : save.error} />
      <div className="flex gap-2">
        <Button type="submit" tone="primary" disabled={save.isPending || draft.lexicon instanceof Error}>
          Save as version {follows + 1}
        </Button>
        <Button onClick={() => draft.set(draft.saved)}>Discard</Button>
      </div>
    </form>
  );
}

function Versions({ draft, versions }: { draft: LexiconDraft; versions: LexiconVersion[] }): ReactNode {
  const studyId = useStudy().id;
  const restore = useMutation({
    mutationFn: (version: number) => call(lexiconApi.get, { studyId, version }),
    onSuccess: ({ lexicon }) => draft.set(lexicon),
  });
  return (
    <section aria-label="Versions" className={clsx(CARD_CLASS, 'grid gap-2')}>
      <h3 className="font-semibold">Versions</h3>
      <ErrorNotice error={restore.error} />
      {versions.map(({ version, label, note, author, createdAt }, place) => (
        <div key={version} className="border-line grid gap-0.5 border-t pt-2">
          <div className="flex items-center justify-between font-medium">
            {label}
            {place === 0 ? (
              <Badge>In use</Badge>
            ) : (
              <Button small disabled={draft.edits.length > 0} onClick={() => restore.mutate(version)}>
                Go back to this
              </Button>
            )}
          </div>
          <p className="text-quiet written text-xs">
            {[note, author, createdAt && moment(createdAt)].filter(Boolean).join(' · ')}
          </p>
        </div>
      ))}
    </section>
  );
}

function Editor(props: { lexicon: LexiconData; version: number; versions: LexiconVersion[] }): ReactNode {
  const draft = useLexiconDraft(props.lexicon);
  const studyId = useStudy().id;
  const picker = useRef<HTMLInputElement>(null);
  const open = useMutation({
    async mutationFn(file: File) {
      const { url } = requestFor(lexiconApi.readFile, { studyId });
      const reply = await fetchOk(`${url}?${new URLSearchParams({ fileName: file.name })}`, {
        method: 'POST',
        body: file,
        headers: { 'content-type': 'application/octet-stream' },
      });
      draft.set(lexiconApi.readFile.output.parse(await reply.json()).lexicon);
    },
  });
  const file = `data:application/json,${encodeURIComponent(JSON.stringify(props.lexicon, null, 2))}`;
  const actions = (
    <div className="flex gap-2">
      <a href={file} download={`lexicon-${props.lexicon.version}.json`} className={buttonClass()}>
        Download
      </a>
      <Button disabled={draft.edits.length > 0} onClick={() => picker.current?.click()}>
        Open a file
      </Button>
      <input
        ref={picker}
        type="file"
        hidden
        accept=".json"
        onChange={({ target }) => {
          if (target.files?.[0]) open.mutate(target.files[0]);
          target.value = '';
        }}
      />
    </div>
  );
  return (
    <Section title="Lexicon" action={actions}>
      <p className="text-quiet">
        The clinical terms by which all of this study’s benchmarks read and compare text. A new version counts
        for what is made or scored from then on. Each output names the version that it used.
      </p>
      <ErrorNotice error={open.error} />
      <div className="grid grid-cols-[minmax(0,1fr)_19rem] items-start gap-4">
        <EntryTable draft={draft} />
        <div className="grid gap-3 [&_input]:min-w-0">
          {draft.edits.length > 0 && <Unsaved draft={draft} follows={props.version} />}
          {!(draft.lexicon instanceof Error) && <TryOut lexicon={draft.lexicon} />}
          <Versions draft={draft} versions={props.versions} />
        </div>
      </div>
    </Section>
  );
}

export function LexiconPage(): ReactNode {
  return (
    <Loaded query={useApi(lexiconApi.get, { studyId: useStudy().id })}>
      {(data) => <Editor {...data} />}
    </Loaded>
  );
}
