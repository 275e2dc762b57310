import { useId, type ReactNode } from 'react';
import { SENIORITIES, SENIORITY_LABELS, type Experience } from '@/lib/domain/study/experience';
import { Field, fieldsOf, INPUT_CLASS } from '../ui/field';

const SPECIALTIES = [
  'Thoracic radiology',
  'Abdominal radiology',
  'General radiology',
  'Pulmonology',
  'Oncology',
];

export function experienceIn(form: HTMLFormElement): Experience {
  const { specialty, seniority, experienceYears } = fieldsOf(form);
  return {
    specialty: specialty?.trim() || null,
    seniority: SENIORITIES.find((known) => known === seniority) ?? null,
    experienceYears: experienceYears ? Number(experienceYears) : null,
  };
}

export function ExperienceFields({ value }: { value?: Experience }): ReactNode {
  const id = useId();
  return (
    <>
      <Field
        label="Specialty"
        name="specialty"
        list={`${id}-list`}
        maxLength={100}
        defaultValue={value?.specialty ?? ''}
      />
      <datalist id={`${id}-list`}>
        {SPECIALTIES.map((specialty) => (
          <option key={specialty} value={specialty} />
        ))}
      </datalist>
      <div className="grid grid-cols-2 gap-3 [&_:is(input,select)]:min-w-0">
        <div className="grid content-start gap-1">
          <label htmlFor={id} className="font-medium">
            Seniority
          </label>
          <select id={id} name="seniority" defaultValue={value?.seniority ?? ''} className={INPUT_CLASS}>
            <option value="">Not given</option>
            {SENIORITIES.map((seniority) => (
              <option key={seniority} value={seniority}>
                {SENIORITY_LABELS[seniority]}
              </option>
            ))}
          </select>
        </div>
        <Field
          label="Years reading CT"
          name="experienceYears"
          type="number"
          min={0}
          max={70}
          defaultValue={value?.experienceYears ?? ''}
        />
      </div>
    </>
  );
}
