import { useState, type ReactNode } from 'react';
import { useAction, useApi } from '@/lib/client/api';
import {
  DEFAULT_LIMITS,
  LONGEST_TIMEOUT_SECONDS,
  modelEndpointsApi,
  MOST_CONCURRENT_CALLS,
  type ModelEndpoint,
} from '@/lib/contracts/model-endpoints';
import { studiesApi } from '@/lib/contracts/studies';
import { Button } from '../ui/button';
import { Tick, Ticks } from '../ui/controls';
import { Field, fieldsOf } from '../ui/field';
import { ErrorNotice } from '../ui/notice';

export function EndpointForm({ endpoint, onDone }: { endpoint?: ModelEndpoint; onDone(): void }): ReactNode {
  const add = useAction(modelEndpointsApi.add, onDone);
  const change = useAction(modelEndpointsApi.change, onDone);
  const [takesImages, setTakesImages] = useState(endpoint?.takesImages ?? false);
  const [dropsKey, setDropsKey] = useState(false);
  const [studyIds, setStudyIds] = useState(endpoint?.studyIds ?? []);
  const studies = useApi(studiesApi.list, {}).data?.studies ?? [];
  const limits = endpoint ?? DEFAULT_LIMITS;
  function save(form: HTMLFormElement): void {
    const { name, url, model, apiKey, concurrency, timeoutSeconds } = fieldsOf(form);
    const settings = {
      name,
      url,
      model,
      takesImages,
      studyIds,
      apiKey: dropsKey ? '' : apiKey.trim() || undefined,
      concurrency: Number(concurrency),
      timeoutSeconds: Number(timeoutSeconds),
    };
    if (endpoint) change.mutate({ ...settings, endpointId: endpoint.id });
    else add.mutate(settings);
  }
  return (
    <form
      className="grid gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        save(event.currentTarget);
      }}
    >
      <Field
        label="Name"
        name="name"
        hint="PIs choose it by this."
        defaultValue={endpoint?.name}
        maxLength={200}
        required
      />
      <Field
        label="Address"
        name="url"
        hint="The root of its API, which mostly ends in /v1."
        placeholder="http://localhost:8000/v1"
        defaultValue={endpoint?.url}
        required
      />
      <Field
        label="Model"
        name="model"
        hint="As the server names it."
        defaultValue={endpoint?.model}
        maxLength={200}
        required
      />
      <Field
        label="Key"
        name="apiKey"
        type="password"
        autoComplete="new-password"
        hint={
          endpoint?.hasKey
            ? 'Leave it empty to keep the stored key.'
            : 'If the server needs one. It is never shown again.'
        }
        disabled={dropsKey}
      />
      {endpoint?.hasKey && <Tick label="Remove the stored key" value={dropsKey} onChange={setDropsKey} />}
      <div className="grid grid-cols-2 gap-3">
        <Field
          label="Calls at once"
          name="concurrency"
          type="number"
          min={1}
          max={MOST_CONCURRENT_CALLS}
          defaultValue={limits.concurrency}
          required
        />
        <Field
          label="Seconds to wait for a reply"
          name="timeoutSeconds"
          type="number"
          min={1}
          max={LONGEST_TIMEOUT_SECONDS}
          defaultValue={limits.timeoutSeconds}
          required
        />
      </div>
      <Tick label="The model takes images" value={takesImages} onChange={setTakesImages} />
      {studies.length > 0 && (
        <Ticks
          label="Only for these studies (with none ticked, for all but the demo)"
          value={studyIds}
          options={studies.map(({ id, name }) => [id, name])}
          onChange={setStudyIds}
        />
      )}
      <ErrorNotice error={add.error ?? change.error} />
      <Button type="submit" tone="primary" disabled={add.isPending || change.isPending}>
        Save endpoint
      </Button>
    </form>
  );
}
