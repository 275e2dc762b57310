import { useState, type ReactNode } from 'react';
import { useAction } from '@/lib/client/api';
import { patientsApi, type CohortChecks } from '@/lib/contracts/patients';
import { Figures } from '../import/figures';
import { Tick } from '../ui/controls';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Field, fieldsOf } from '../ui/field';
import { CARD_CLASS, Section } from '../ui/layout';
import { ErrorNotice } from '../ui/notice';

const SHARES = [
  { name: 'train', label: 'Training', percent: 70 },
  { name: 'valid', label: 'Validation', percent: 10 },
  { name: 'test', label: 'Test', percent: 20 },
];

export function Splits({ studyId, checks }: { studyId: string; checks: CohortChecks }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [replace, setReplace] = useState(false);
  const draw = useAction(patientsApi.split, () => setOpen(false));
  return (
    <Section title="Splits" action={<Button onClick={() => setOpen(true)}>Draw splits</Button>}>
      <div className={CARD_CLASS}>
        <Figures figures={checks.splits.map(({ name, patients }) => [name ?? 'No split', patients])} />
        {checks.seed !== null && (
          <p className="text-quiet mt-2 text-xs">Last drawn with the seed {checks.seed}.</p>
        )}
      </div>
      <Dialog title="Draw splits by patient" open={isOpen} onClose={() => setOpen(false)}>
        <form
          className="grid gap-4"
          onSubmit={(event) => {
            event.preventDefault();
            const fields = fieldsOf(event.currentTarget);
            const shares = Object.fromEntries(SHARES.map(({ name }) => [name, Number(fields[name])]));
            draw.mutate({ studyId, shares, seed: Number(fields.seed), replace });
          }}
        >
          <div className="grid grid-cols-4 gap-3 [&_input]:min-w-0">
            {SHARES.map(({ name, label, percent }) => (
              <Field
                key={name}
                name={name}
                label={`${label} share`}
                type="number"
                min={0}
                step="any"
                required
                defaultValue={percent}
              />
            ))}
            <Field
              name="seed"
              label="Seed"
              type="number"
              min={0}
              max={2 ** 32 - 1}
              required
              defaultValue={checks.seed ?? 1}
            />
          </div>
          <p className="text-quiet text-xs">
            Patients who have a case are dealt in these proportions. The same patients, shares and seed give
            the same splits.
          </p>
          {checks.splits.some(({ name }) => name !== null) && (
            <Tick
              label="Also replace the splits that patients already have"
              value={replace}
              onChange={setReplace}
            />
          )}
          <ErrorNotice error={draw.error} />
          <Button type="submit" tone="primary" className="justify-self-start" disabled={draw.isPending}>
            Draw
          </Button>
        </form>
      </Dialog>
    </Section>
  );
}
