import { useState, type ReactNode } from 'react';
import {
  AGENT_TASK,
  agentOptionsSchema,
  MOST_FRAMES,
  MOST_NOISE_PERCENT,
  MOST_STEPS,
  type AgentOptions,
} from '@/lib/contracts/agents';
import { SETUP_NAMES, SETUPS } from '@/lib/domain/agents/setups';
import { TUMOR_FORM_LABELS, TUMOR_FORMS } from '@/lib/domain/benchmarks/tumorvqa/question';
import { TextJobPanel } from '../text-jobs/text-job-panel';
import { Count, Pick } from '../ui/controls';
import { McpTokens } from './mcp-tokens';

export function AgentPanel({ studyId, releaseId }: { studyId: string; releaseId: string }): ReactNode {
  const [options, setOptions] = useState(() => agentOptionsSchema.parse({}));
  const change = (changes: Partial<AgentOptions>): void => setOptions({ ...options, ...changes });
  const { tools, hasFigures, summary } = SETUPS[options.setup];
  const number = (
    key: 'maxSteps' | 'frames' | 'noisePercent' | 'seed',
    label: string,
    min: number,
    max: number,
  ): ReactNode => (
    <Count
      {...{ label, min, max }}
      value={options[key]}
      onChange={(value) => change({ [key]: value ?? options[key] })}
    />
  );
  return (
    <>
      <TextJobPanel
        task={AGENT_TASK}
        title="Run a model"
        action="Run"
        unit="question"
        subject={releaseId}
        options={options}
      >
        <div className="flex flex-wrap items-start gap-3 [&_input]:w-26">
          <Pick
            label="Set-up"
            value={options.setup}
            options={SETUP_NAMES.map((name) => [name, SETUPS[name].label])}
            onChange={(setup) => change({ setup })}
          />
          <Pick
            label="Questions"
            value={options.form}
            options={TUMOR_FORMS.map((form) => [form, TUMOR_FORM_LABELS[form]])}
            onChange={(form) => change({ form })}
          />
          {tools.length > 0 && (
            <Pick
              label="Tool calls"
              value={options.calling}
              options={[
                ['functions', 'Function calling'],
                ['text', 'Written as text'],
              ]}
              onChange={(calling) => change({ calling })}
            />
          )}
          {tools.length > 0 && number('maxSteps', 'Most steps', 2, MOST_STEPS)}
          {options.setup === 'frames' && number('frames', 'Frames', 2, MOST_FRAMES)}
          {hasFigures && number('noisePercent', 'Noise (%)', 0, MOST_NOISE_PERCENT)}
          {number('seed', 'Seed', 0, 999_999)}
        </div>
        <p className="text-quiet">
          {summary} A limit draws a random sample of the questions, the same for each model.
        </p>
      </TextJobPanel>
      <McpTokens studyId={studyId} releaseId={releaseId} />
    </>
  );
}
