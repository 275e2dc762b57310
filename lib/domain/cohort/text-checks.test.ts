import { describe, expect, test } from 'vitest';
import { findIdentifiers } from './identifiers';
import { comparesWithThirdExam } from './third-exam';

describe('likely identifiers', () => {
  test.each([
    ['Discussed with Dr. Jane van Example at noon.', 'name', 'Jane van Example'],
    ['Patient name: EXAMPLE, ROBIN', 'name', 'EXAMPLE, ROBIN'],
    ['A. Example, MD', 'name', 'A. Example'],
    ['🙂  The nodule of Müller is stable.', 'name', 'Müller'],
    ['Compared with 03/14/2021.', 'date', '03/14/2021'],
    ['Resected on 3rd of March 2019.', 'date', '3rd of March 2019'],
    ['MRN: A12-3456.', 'recordNumber', 'A12-3456'],
    ['See 00482913 for details.', 'recordNumber', '00482913'],
    ['Call (555) 010-0199.', 'contact', '(555) 010-0199'],
    ['Write to reader@example.org.', 'contact', 'reader@example.org'],
  ])('%s', (report, kind, text) => {
    const found = findIdentifiers(report, ['MULLER^KIM']);
    expect(found).toMatchObject([{ kind, text }]);
    expect(report.slice(found[0].start, found[0].end)).toBe(text);
  });

  test.each([
    'A 12 x 10.5 x 8 mm nodule (series 3, image 112/300) in segment 7 may be malignant.',
    'Nodes at stations 4/7/10 measure 10/12/14 mm. 120 kVp, 100 ml of contrast.',
    'MR and PET-CT are advised per Fleischner 2017. Small long nodule.',
  ])('none in: %s', (report) => {
    expect(findIdentifiers(report, ['SMALL^ROBIN'])).toEqual([]);
  });
});

describe('a comparison with a third exam', () => {
  const check = (baseline: string, followup: string) =>
    comparesWithThirdExam(
      { baseline: { findings: baseline, impression: '' }, followup: { findings: followup, impression: '' } },
      { baseline: '2024-03-07', followup: '2024-09-01' },
    );

  test.each([
    ['The nodule is larger than on the previous CT.', '', /^The baseline report/],
    ['Comparison: 12 May 2023.', '', /^The baseline report/],
    ['', 'Compared with the CT of 2023-05-12, it has grown.', /exam of 2023-05-12/],
  ])('is flagged in "%s%s"', (baseline, followup, warning) => {
    expect(check(baseline, followup)).toMatch(warning);
  });

  test.each([
    ['No prior study is available. Previous lobectomy.', 'Larger than on the previous CT.'],
    ['The right lung is small compared with the left.', 'Compared with 07/03/2024, it has grown.'],
    ['Comparison: None.', 'Resected on 2 June 2024.'],
  ])('is not flagged in "%s %s"', (baseline, followup) => {
    expect(check(baseline, followup)).toBeNull();
  });
});
