import type { ReactNode } from 'react';
import { TUMOR_FORM_LABELS, TUMOR_FORMS } from '@/lib/domain/benchmarks/tumorvqa/question';
import { GROWTH_RULE_TEXTS, GROWTH_RULES, type GrowthRule } from '@/lib/domain/measurement/growth';
import { ITEM_KIND_LABELS, KINDS_FOR_ROLE } from '@/lib/domain/study/item';
import { Pick, Tick, TickGroup, Ticks } from '../ui/controls';
import { TextArea } from '../ui/field';
import { Part } from './part';
import type { Editing } from './use-draft';

const SHOWN = [
  ['sourceReports', 'Source reports'],
  ['clinicalNotes', 'Clinical notes'],
  ['otherDates', 'The patient’s other exams'],
] as const;

export function TaskPart({ protocol, design, setProtocol, setDesign }: Editing): ReactNode {
  const isPhysician = design.role === 'physician';
  const judgesText = protocol.kinds.includes('report') || protocol.kinds.includes('events');
  return (
    <Part title={isPhysician ? 'What physicians do' : 'What annotators do'}>
      <Ticks
        label="They judge"
        options={KINDS_FOR_ROLE[design.role].map((kind) => [kind, ITEM_KIND_LABELS[kind]])}
        value={protocol.kinds}
        onChange={(kinds) => setProtocol({ kinds })}
      />
      <TickGroup label="Beside the scans, they see">
        {SHOWN.filter(([name]) => isPhysician || name === 'otherDates').map(([name, label]) => (
          <Tick
            key={name}
            label={label}
            value={protocol[name] === 'on'}
            onChange={(isOn) => setProtocol({ [name]: isOn ? 'on' : 'off' })}
          />
        ))}
        {protocol.kinds.includes('events') && design.sources !== 'all' && (
          <Tick
            label="The cross-check’s flags"
            value={protocol.crossCheck === 'on'}
            onChange={(isOn) => setProtocol({ crossCheck: isOn ? 'on' : 'off' })}
          />
        )}
      </TickGroup>
      <div className="grid grid-cols-2 gap-4">
        {judgesText && (
          <Pick
            label="Whose text"
            options={[
              ['benchmark', 'The benchmark’s own'],
              ['models', 'Models’, unnamed'],
              ['all', 'Models’ and the benchmark’s, unnamed'],
            ]}
            value={design.sources}
            onChange={(sources) => setDesign({ sources })}
          />
        )}
        {isPhysician && protocol.kinds.includes('tumorvqa') && (
          <Pick
            label="DeepTumorVQA answers"
            options={TUMOR_FORMS.map((form) => [form, TUMOR_FORM_LABELS[form]])}
            value={protocol.tumorForm}
            onChange={(tumorForm) => setProtocol({ tumorForm })}
          />
        )}
        {isPhysician && (
          <>
            <Pick
              label="DeltaMed"
              options={[
                ['off', 'Off'],
                ['afterLock', 'After the unaided read is locked'],
                ['on', 'On throughout'],
              ]}
              value={protocol.deltaMed}
              onChange={(deltaMed) => setProtocol({ deltaMed })}
            />
            <Pick
              label="Masks"
              hint="Reference masks give away the answers that are derived from them."
              options={[
                ['off', 'Hidden'],
                ['predicted', 'Predicted only'],
                ['reference', 'Reference and predicted'],
                ['correct', 'Both, and readers may correct them'],
              ]}
              value={protocol.masks}
              onChange={(masks) => setProtocol({ masks })}
            />
            <Pick<GrowthRule | null>
              label="Growth rule"
              hint={protocol.growthRule ? GROWTH_RULE_TEXTS[protocol.growthRule].summary : undefined}
              options={[
                ...GROWTH_RULES.map((rule): [GrowthRule, string] => [rule, GROWTH_RULE_TEXTS[rule].name]),
                [null, 'None'],
              ]}
              value={protocol.growthRule}
              onChange={(growthRule) => setProtocol({ growthRule })}
            />
          </>
        )}
        <Pick
          label="Who may reopen a submitted read"
          options={[
            ['reader', 'Its reader or a PI'],
            ['pi', 'Only a PI'],
            ['never', 'Nobody'],
          ]}
          value={protocol.reopening}
          onChange={(reopening) => setProtocol({ reopening })}
        />
      </div>
      <label className="grid gap-1">
        <span className="font-medium">Instructions</span>
        <TextArea value={protocol.instructions} onText={(instructions) => setProtocol({ instructions })} />
      </label>
    </Part>
  );
}
