import { describe, expect, it } from 'vitest';
import { CHANGE_TYPES } from '@/lib/domain/benchmarks/delta/change-event';
import { TIMEPOINTS } from '@/lib/domain/imaging/volume';
import { lobeAt } from '../anatomy/lungs';
import { NOT_STATED, type Finding } from '../story';
import { effusion } from './effusion';
import { infection } from './infection';
import { progression } from './progression';
import { response } from './response';

const STORIES = [progression, response, infection, effusion];

const placeOf = ({ side, lobe }: Finding) => (lobe ? `${side} ${lobe} lobe` : `${side} pleural effusion`);

function changeOf({ sizeMm: { baseline, followup } }: Finding) {
  if (baseline === null) return 'NEW';
  if (followup === null) return 'RESOLVED';
  return followup > baseline ? 'INCREASED' : followup < baseline ? 'DECREASED' : 'STABLE';
}

it('covers every change type, and each planted fault once', () => {
  expect(new Set(STORIES.flatMap(({ findings }) => findings.map(changeOf)))).toEqual(new Set(CHANGE_TYPES));
  expect(STORIES.flatMap(({ fault }) => fault ?? []).sort()).toEqual(['omission', 'wrong-direction']);
});

describe.each(STORIES)('$label', ({ findings, text, fault }) => {
  it('names the change, side and lobe that are drawn', () => {
    for (const finding of findings) {
      expect(finding.type).toBe(changeOf(finding));
      expect(finding.side).toBe(finding.siteMm[0] < 0 ? 'right' : 'left');
      expect(finding.lobe).toBe(finding.kind === 'effusion' ? null : lobeAt(finding.siteMm));
    }
  });

  it.each(TIMEPOINTS)('reports at %s each size beside its place, and no other size', (timepoint) => {
    const sentences = text.sourceReports[timepoint]!.findings.split('. ').filter((sentence) =>
      /\d mm/.test(sentence),
    );
    const present = findings.filter(({ sizeMm }) => sizeMm[timepoint] !== null);
    expect(sentences).toHaveLength(present.length);
    for (const finding of present) {
      expect(sentences.find((sentence) => sentence.includes(placeOf(finding)))).toContain(
        ` ${finding.sizeMm[timepoint]} mm`,
      );
    }
  });

  it('has a difference report and events that are right, but for the planted fault', () => {
    const faults = findings.flatMap((finding) => {
      const event = text.events!.find((candidate) => candidate.text.includes(placeOf(finding)));
      expect(text.differenceReport!.findings.includes(placeOf(finding))).toBe(event !== undefined);
      return !event ? ['omission'] : event.type !== finding.type ? ['wrong-direction'] : [];
    });
    expect(faults).toEqual(fault ? [fault] : []);
    expect(text.events).toHaveLength(findings.length - Number(fault === 'omission'));
  });

  it('asks each kind of question, with answers that the report gives', () => {
    expect(new Set(text.finebench.map(({ answerType }) => answerType)).size).toBe(3);
    expect(text.finebench.filter(({ answer }) => answer === NOT_STATED)).toHaveLength(1);
    for (const { timepoint, answer, choices } of text.finebench) {
      const report = text.sourceReports[timepoint]!.findings;
      if (answer === NOT_STATED)
        expect(choices.filter((choice) => report.includes(` ${choice}`))).toEqual([]);
      else expect(report).toContain(answer);
    }
  });
});
