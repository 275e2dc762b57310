import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { useAction, useApi } from '@/lib/client/api';
import { studiesApi, type Study } from '@/lib/contracts/studies';
import { MOST_API_TOKEN_DAYS, tokensApi, type ApiToken } from '@/lib/contracts/tokens';
import { Button, buttonClass } from '../ui/button';
import { Count, Pick } from '../ui/controls';
import { Dialog } from '../ui/dialog';
import { Field, fieldsOf } from '../ui/field';
import { Empty, Section, Table } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { ErrorNotice } from '../ui/notice';
import { moment } from '../ui/wording';
import { Copyable } from './copyable';
import { GuardedButton } from './guarded-button';

const ACCESS_LABELS = { read: 'Read only', write: 'Read and write' };
const EVERY_STUDY = 'All your studies';

function NewToken({ studies, onDone }: { studies: Study[]; onDone(): void }): ReactNode {
  const [studyId, setStudyId] = useState<string | null>(studies[0]?.id ?? null);
  const [access, setAccess] = useState<ApiToken['access']>('read');
  const [days, setDays] = useState(30);
  const create = useAction(tokensApi.create);
  if (create.data) {
    return (
      <>
        <p>
          Copy it now: it is not shown again. Send it as <code>Authorization: Bearer …</code> until{' '}
          {moment(create.data.expiresAt)}.
        </p>
        <Copyable label="API token" text={create.data.token} />
        <Button tone="primary" onClick={onDone}>
          Done
        </Button>
      </>
    );
  }
  return (
    <form
      className="grid gap-3 [&_select]:w-full [&_select]:min-w-0"
      onSubmit={(event) => {
        event.preventDefault();
        create.mutate({ name: fieldsOf(event.currentTarget).name, studyId, access, days });
      }}
    >
      <Field label="Used by" name="name" hint="Such as the name of the script." maxLength={200} required />
      <Pick<string | null>
        label="Study"
        value={studyId}
        options={[...studies.map(({ id, name }): [string, string] => [id, name]), [null, EVERY_STUDY]]}
        onChange={setStudyId}
      />
      <div className="grid grid-cols-2 gap-3 [&_input]:min-w-0">
        <Pick
          label="Access"
          value={access}
          options={[
            ['read', ACCESS_LABELS.read],
            ['write', ACCESS_LABELS.write],
          ]}
          onChange={(chosen) => setAccess(chosen)}
        />
        <Count
          label="Days valid"
          min={1}
          max={MOST_API_TOKEN_DAYS}
          value={days}
          onChange={(value) => setDays(value ?? days)}
        />
      </div>
      <ErrorNotice error={create.error} />
      <Button type="submit" tone="primary" disabled={create.isPending}>
        Make token
      </Button>
    </form>
  );
}

export function ApiTokens(): ReactNode {
  const [isMaking, setMaking] = useState(false);
  const studies = useApi(studiesApi.list, {}).data?.studies;
  const revoke = useAction(tokensApi.revoke);
  const nameOf = (studyId: string): string => studies?.find(({ id }) => id === studyId)?.name ?? '—';
  return (
    <Section
      title="API tokens"
      action={
        <div className="flex gap-2">
          <Link href="/api-reference" className={buttonClass('quiet')}>
            API reference
          </Link>
          <GuardedButton disabled={!studies} onClick={() => setMaking(true)}>
            New token
          </GuardedButton>
        </div>
      }
    >
      <ErrorNotice error={revoke.error} />
      <Loaded query={useApi(tokensApi.list, {})}>
        {({ tokens }) =>
          tokens.length === 0 ? (
            <Empty>A token lets a script work in your name, with no more than your own roles allow.</Empty>
          ) : (
            <Table
              head={[
                'Used by',
                'Study',
                'Access',
                'Last used',
                'Expires',
                <span key="" className="sr-only">
                  Actions
                </span>,
              ]}
            >
              {tokens.map(({ id, name, studyId, access, lastUsedAt, expiresAt }) => (
                <tr key={id}>
                  <th scope="row" className="written font-medium">
                    {name}
                  </th>
                  <td className="written">{studyId ? nameOf(studyId) : EVERY_STUDY}</td>
                  <td>{ACCESS_LABELS[access]}</td>
                  <td>{lastUsedAt ? moment(lastUsedAt) : 'Never'}</td>
                  <td>{moment(expiresAt)}</td>
                  <td className="text-right">
                    <Button small disabled={revoke.isPending} onClick={() => revoke.mutate({ tokenId: id })}>
                      Revoke
                    </Button>
                  </td>
                </tr>
              ))}
            </Table>
          )
        }
      </Loaded>
      <Dialog title="A new API token" open={isMaking} onClose={() => setMaking(false)}>
        <NewToken studies={studies ?? []} onDone={() => setMaking(false)} />
      </Dialog>
    </Section>
  );
}
