import { Pencil, Redo2, Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import { editOf, MAX_SECTION_LENGTH } from '@/lib/domain/benchmarks/delta/report-edit';
import { Button } from '../ui/button';
import { TextArea } from '../ui/field';
import type { FormProps } from './form-props';

const SECTIONS = [
  ['findings', 'Findings'],
  ['impression', 'Impression'],
] as const;

export function ReportEditor({ content, value, onChange }: Omit<FormProps<'report'>, 'rubric'>): ReactNode {
  const [isOpen, setOpen] = useState(false);
  // Remembered, so that a stray click does not cost the physician their wording.
  const [setAside, setSetAside] = useState<Report | null>(null);
  const { edited, ...unedited } = value;
  const shown = edited ?? { findings: content.findings, impression: content.impression };
  const isEdited = editOf(content, value) !== null;
  function write(next: Report): void {
    const isAsGiven = next.findings === content.findings && next.impression === content.impression;
    onChange(isAsGiven ? unedited : { ...unedited, edited: next });
  }
  return (
    <div className="grid gap-2">
      <div className="flex gap-1">
        <Button small aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <Pencil aria-hidden /> {isOpen ? 'Close the editor' : 'Edit the report'}
        </Button>
        {isEdited ? (
          <Button
            small
            tone="quiet"
            onClick={() => {
              setSetAside(shown);
              onChange(unedited);
            }}
          >
            <Undo2 aria-hidden /> Undo the edit
          </Button>
        ) : (
          setAside && (
            <Button small tone="quiet" onClick={() => write(setAside)}>
              <Redo2 aria-hidden /> Bring the edit back
            </Button>
          )
        )}
      </div>
      {isOpen &&
        SECTIONS.map(([section, title]) => (
          <TextArea
            key={section}
            aria-label={`Edited ${title.toLowerCase()}`}
            placeholder={title}
            maxLength={MAX_SECTION_LENGTH}
            className="max-h-[26vh] text-[0.8125rem] leading-snug"
            value={shown[section]}
            onText={(text) => write({ ...shown, [section]: text })}
          />
        ))}
      {(isOpen || isEdited) && (
        <p className="text-quiet text-xs">
          Your wording may be released, so mend all that is wrong. Rate the report as it was given.
        </p>
      )}
    </div>
  );
}
