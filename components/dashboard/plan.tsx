import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { call } from '@/lib/client/api';
import { resultsApi } from '@/lib/contracts/results';
import type { Plan as Answer, PlanRequest } from '@/lib/domain/agreement/planning';
import { STATISTIC_LABELS } from '@/lib/domain/agreement/statistic';
import { parseNumber } from '@/lib/domain/parse-number';
import type { ResultTable } from '@/lib/domain/results/result-table';
import { useStudy } from '../studies/study-layout';
import { Button } from '../ui/button';
import { Field, fieldsOf } from '../ui/field';
import { CARD_CLASS, Section } from '../ui/layout';
import { ErrorNotice } from '../ui/notice';
import { count } from '../ui/wording';
import { ResultPanel } from './result-panel';
import { Select } from './select';

const KINDS: Record<string, { label: string; scale: PlanRequest['scale']; shares: string }> = {
  spread: { label: 'Ratings from 1 to 5, spread out', scale: 'ordinal', shares: '10 15 25 30 20' },
  ceiling: { label: 'Ratings from 1 to 5, mostly 5', scale: 'ordinal', shares: '0 1 2 12 85' },
  yesNo: { label: 'Yes or no', scale: 'nominal', shares: '80 20' },
  types: { label: 'Categories, such as change types', scale: 'nominal', shares: '20 10 20 10 40' },
  measured: { label: 'Measurements', scale: 'interval', shares: '' },
};

function sharesIn(text: string): number[] {
  return text
    .split(/[\s;%]+|,\s|,(?=.*,)/)
    .filter(Boolean)
    .map((part) => {
      const share = parseNumber(part);
      if (share === null) throw new Error(`"${part}" is not a number. Write the shares like 80 20.`);
      return share;
    });
}

const curveTable = ({ curve }: Answer): ResultTable => ({
  id: 'plan',
  title: 'Width of the 95% interval, by number of cases',
  notes: ['From 200 simulated studies at each size, with one case to a patient and no read missing.'],
  warnings: [],
  rowHeading: 'Cases',
  columns: [
    { key: 'low', label: '10th percentile' },
    { key: 'high', label: '90th percentile' },
    { key: 'median', label: 'Median' },
  ],
  rows: curve.map(({ cases, width, range }) => ({
    key: String(cases),
    label: cases.toLocaleString('en'),
    cells: [...range, width].map((value) => ({ text: value.toFixed(2), value })),
  })),
  chart: { kind: 'lines', y: 'Width' },
});

export function Plan(): ReactNode {
  const { id: studyId } = useStudy();
  const [kind, setKind] = useState('spread');
  const { scale, shares } = KINDS[kind];
  const plan = useMutation({
    async mutationFn({ shares = '', ...fields }: Record<string, string>) {
      const [readersPerCase, agreement, width, seed] = [
        fields.readers,
        fields.agreement,
        fields.width,
        fields.seed,
      ].map(Number);
      const request = { scale, shares: sharesIn(shares), readersPerCase, agreement, width, seed };
      return { request, answer: await call(resultsApi.plan, { studyId, ...request }) };
    },
  });
  const { request, answer } = plan.data ?? {};
  const number = { type: 'number', required: true };
  return (
    <>
      <Section title="How many cases?">
        <form
          className={`${CARD_CLASS} grid gap-4`}
          onSubmit={(event) => {
            event.preventDefault();
            plan.mutate(fieldsOf(event.currentTarget));
          }}
        >
          <div className="grid gap-4 sm:grid-cols-2">
            <Select
              label="What readers give"
              value={kind}
              options={Object.entries(KINDS).map(([key, { label }]) => ({ key, label }))}
              onChange={setKind}
            />
            {shares && (
              <Field
                key={kind}
                required
                name="shares"
                label="Expected share of each answer, in %"
                hint="In the scale's order, with spaces between them."
                defaultValue={shares}
              />
            )}
          </div>
          <div className="grid gap-4 sm:grid-cols-4">
            <Field
              {...number}
              name="readers"
              label="Readers for each case"
              min={2}
              max={10}
              defaultValue={2}
            />
            <Field
              {...number}
              name="agreement"
              label="Expected kappa or ICC"
              min={0}
              max={0.99}
              step={0.01}
              defaultValue={0.7}
            />
            <Field
              {...number}
              name="width"
              label="Wanted interval width"
              hint="0.20 is about ±0.10."
              min={0.02}
              max={1}
              step={0.01}
              defaultValue={0.2}
            />
            <Field
              {...number}
              name="seed"
              label="Seed"
              hint="The same seed gives the same plan."
              min={0}
              max={999_999_999}
              defaultValue={1}
            />
          </div>
          <Button type="submit" tone="primary" className="justify-self-start" disabled={plan.isPending}>
            {plan.isPending ? 'Simulating…' : 'Simulate'}
          </Button>
          <ErrorNotice error={plan.error} />
        </form>
      </Section>
      {request && answer && (
        <>
          <p role="status" className={CARD_CLASS}>
            <strong className="block text-base">Plan for {count(answer.assuredCases, 'case')}.</strong>
            With {request.readersPerCase} readers each and a true {STATISTIC_LABELS[answer.statistic]} of{' '}
            {request.agreement}, four studies in five then get a 95% interval no wider than {request.width}.
            With {count(answer.typicalCases, 'case')}, half of them do.
          </p>
          <ResultPanel table={curveTable(answer)} />
        </>
      )}
    </>
  );
}
