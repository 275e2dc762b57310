import clsx from 'clsx';
import { useState, type ReactNode } from 'react';
import { useAction, useApi } from '@/lib/client/api';
import { agentsApi, MOST_NOISE_PERCENT, MOST_TOKEN_DAYS } from '@/lib/contracts/agents';
import { requestFor } from '@/lib/contracts/endpoint';
import { SETUPS } from '@/lib/domain/agents/setups';
import { AGENT_MODES, type AgentMode } from '@/lib/domain/benchmarks/tumorvqa/tools/definitions';
import { Button } from '../ui/button';
import { Count, Pick } from '../ui/controls';
import { Field, fieldsOf } from '../ui/field';
import { CARD_CLASS, Table } from '../ui/layout';
import { ErrorNotice } from '../ui/notice';
import { moment } from '../ui/wording';

export function McpTokens({ studyId, releaseId }: { studyId: string; releaseId: string }): ReactNode {
  const [mode, setMode] = useState<AgentMode>('oracle');
  const [noise, setNoise] = useState(0);
  const [days, setDays] = useState(30);
  const tokens = useApi(agentsApi.tokens, { studyId }).data?.tokens ?? [];
  const create = useAction(agentsApi.createToken);
  const revoke = useAction(agentsApi.revokeToken);
  const { hasFigures } = SETUPS[mode];
  return (
    <section aria-label="Outside agents" className={clsx(CARD_CLASS, 'grid gap-3')}>
      <h3 className="font-semibold">Outside agents</h3>
      <p className="text-quiet">
        With a token, any MCP client can list this release’s questions and call the tools. It gets
        measurements or organ crops under pseudonyms, and no answers. Upload its replies as predictions.
      </p>
      <form
        className="flex flex-wrap items-end gap-3 [&_input[inputmode]]:w-26"
        onSubmit={(event) => {
          event.preventDefault();
          create.mutate({
            studyId,
            releaseId,
            name: fieldsOf(event.currentTarget).name,
            mode,
            days,
            noisePercent: hasFigures ? noise : 0,
          });
        }}
      >
        <Field label="Agent’s name" name="name" maxLength={200} required />
        <Pick
          label="Tools"
          value={mode}
          options={AGENT_MODES.map((each) => [each, SETUPS[each].label])}
          onChange={(chosen) => setMode(chosen)}
        />
        {hasFigures && (
          <Count
            label="Noise (%)"
            min={0}
            max={MOST_NOISE_PERCENT}
            value={noise}
            onChange={(value) => setNoise(value ?? noise)}
          />
        )}
        <Count
          label="Days valid"
          min={1}
          max={MOST_TOKEN_DAYS}
          value={days}
          onChange={(value) => setDays(value ?? days)}
        />
        <Button type="submit" disabled={create.isPending}>
          Make a token
        </Button>
      </form>
      <ErrorNotice error={create.error ?? revoke.error} />
      {create.data && tokens.some(({ id }) => id === create.data.id) && (
        <div
          className="grid gap-3 md:grid-cols-2"
          onFocus={({ target }) => target instanceof HTMLInputElement && target.select()}
        >
          <Field
            label="MCP address"
            readOnly
            hint="Streamable HTTP."
            value={window.location.origin + requestFor(agentsApi.mcp, {}).url}
          />
          <Field
            label="Bearer token"
            readOnly
            hint="Copy it now: it is not shown again."
            value={create.data.token}
          />
        </div>
      )}
      {tokens.length > 0 && (
        <Table head={['Agent', 'Tools', 'Calls', 'Last used', 'Expires', '']}>
          {tokens.map((token) => (
            <tr key={token.id}>
              <th scope="row" className="written font-normal">
                {token.name}
              </th>
              <td>
                {SETUPS[token.mode].label}
                {token.noisePercent > 0 && `, ${token.noisePercent}% noise`}
                {token.releaseId !== releaseId && ', on another release'}
              </td>
              <td className="tabular-nums">{token.calls.toLocaleString('en')}</td>
              <td>{moment(token.lastUsedAt)}</td>
              <td>{moment(token.expiresAt)}</td>
              <td className="text-right">
                <Button
                  small
                  disabled={revoke.isPending}
                  onClick={() => revoke.mutate({ studyId, tokenId: token.id })}
                >
                  Revoke
                </Button>
              </td>
            </tr>
          ))}
        </Table>
      )}
    </section>
  );
}
