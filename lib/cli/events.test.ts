import { describe, expect, it, onTestFinished } from 'vitest';
import { runCommand } from '@/lib/testing/run-command';
import { StandInModel } from '@/lib/testing/stand-in-model';
import { temporaryFolder } from '@/lib/testing/write-temporary';
import { addEventsCommands } from './events';
import { addScoreCommand } from './score';
import { addSynthesizeCommand } from './synthesize';

const print = (command: string, files?: Record<string, string>) =>
  runCommand([addEventsCommands, addScoreCommand, addSynthesizeCommand], command, files);

const run = async (command: string, files: Record<string, string> = {}) =>
  JSON.parse((await print(`${command} --json`, files)).out);
const lines = (...rows: object[]): string => rows.map((row) => JSON.stringify(row)).join('\n');
const SCORE = 'score delta --reference r --predictions p';
const ASCITES = { type: 'NEW', text: 'ascites' };

describe('events', () => {
  it('reads id and text, and names the engine', async () => {
    expect(await run('events t', { t: 'ID;Text\n007;"Normal heart.\nNew ascites."\n8;' })).toMatchObject({
      reports: [
        { id: '007', events: [{ ...ASCITES, quote: 'New ascites.' }] },
        { id: '8', events: [] },
      ],
      emptyIds: ['8'],
      engine: { name: 'built-in-events', version: '2', lexicon: { version: '2' } },
    });
  });

  it("reads CT-RATE's columns, and leaves out the clinical information", async () => {
    const t =
      'VolumeName,ClinicalInformation_EN,Findings_EN,Impressions_EN\nvalid_3_b_1.nii.gz,New mass,Not given.,New ascites.';
    expect((await run('events t', { t })).reports).toMatchObject([
      { id: 'valid_3_b_1.nii.gz', patient_id: 'valid_3', events: [ASCITES] },
    ]);
  });

  it('uses an edited copy of the printed lexicon', async () => {
    const lexicon = await run('lexicon');
    lexicon.findings.tracheocele = {};
    const files = {
      t: 'id,text\n1,The tracheocele is smaller.',
      l: JSON.stringify({ ...lexicon, name: 'ours', version: 2 }),
    };
    expect((await run('events t', files)).reports[0].events).toEqual([]);
    expect(await run('events t --lexicon l', files)).toMatchObject({
      reports: [{ events: [{ type: 'DECREASED', finding: 'tracheocele' }] }],
      engine: { lexicon: { name: 'ours', version: '2' } },
    });
  });
});

describe('score delta', () => {
  const r = lines({ patient_id: 1, events: [ASCITES] }, { patient_id: 2, events: [ASCITES] });

  it.each([
    ['a list of events', lines({ patient_id: '1', events: [ASCITES] })],
    [
      'report text',
      lines({ patient_id: '1', Findings_EN: 'Ascites has developed.', Impressions_EN: 'New ascites.' }),
    ],
    ['a column of predictions', 'patient_id,prediction\n1,New ascites.'],
    ['a row for each event', 'patient_id,type,text\n1,new,ascites'],
    ['a list as Python prints it', `patient_id,events\n1,"[{'type': 'NEW', 'text': 'ascites'}]"`],
  ])('scores %s', async (_, p) => {
    expect(await run(SCORE, { r, p })).toMatchObject({
      changeF1: 2 / 3,
      missingRate: 0.5,
      hallucinationRate: 0,
      changeTypeAccuracy: 1,
      tp: 1,
      fp: 0,
      fn: 1,
      missingIds: ['2'],
    });
  });

  it('scores what `events` prints', async () => {
    const p = (await print('events t --json', { t: 'id,text\n1,New ascites.\n2,Normal.' })).out;
    expect(await run(SCORE, { r, p })).toMatchObject({ tp: 1, fn: 1, missingIds: [] });
  });

  it('lists ids and cases in the readable form', async () => {
    const { out, err } = await print(`${SCORE} --cases`, {
      r,
      p: 'id,text\n1,Ascites has resolved.\n9,New ascites.',
    });
    expect(out).toMatch(/1 +wrong type +NEW ascites +RESOLVED ascites\n2 +missed/);
    expect(out).toMatch(/Change-F1 +0\.6667/);
    expect(err).toBe(
      'No prediction, so counted as missed (1): 2\nNot in the reference, so not scored (1): 9\n',
    );
  });

  it("tells a patient's pairs apart by their volumes", async () => {
    const header = 'patient_id,VolumeName_A,VolumeName_B,Findings_EN\n';
    const files = { r: `${header}1,a,b,New ascites.\n1,b,c,Stable scar.`, p: `${header}1,b,c,Stable scar.` };
    expect(await run(SCORE, files)).toMatchObject({ tp: 1, fn: 1, fp: 0, missingIds: ['1 a b'] });
  });

  it.each([
    ['id,text\n1,a\n1,b', /p, row 3: "1" is also in row 2/],
    ['id,text\nP1,a', /none of its ids, such as "P1", is in .*r, whose ids are like "1"/],
    ['id,score\n1,0.5', /it needs a column events, or .* Its columns are: id, score/],
    ['id,text\n1,a\n,b', /row 3, column "id": the id is empty/],
    ['id,reference,prediction\n1,a,b', /"reference" and "prediction" could each be the report/],
    [
      lines({ id: 1, events: [{ type: 'BIGGER', text: 'x' }] }),
      /row 1, column "events": "BIGGER" is not one of/,
    ],
  ])('refuses %j', (p, message) => expect(run(SCORE, { r, p })).rejects.toThrow(message));
});

describe('synthesize', () => {
  it.each([
    ['a row for each pair', 'id,baseline_report,followup_report\ntrain_1,No ascites.,Ascites.'],
    [
      'dated reports in any order',
      'patient_id,date,text\ntrain_1,2021-03-01,Ascites.\ntrain_1,2020-12-01,No ascites.',
    ],
    ['time points', 'patient_id,timepoint,text\ntrain_1,Follow-up,Ascites.\ntrain_1,prior,No ascites.'],
    [
      'dates that contradict the letters',
      'VolumeName,StudyDate,Findings_EN\ntrain_1_a_1,20210301,Ascites.\ntrain_1_b_1,20201201,No ascites.',
    ],
  ])('reads %s', async (_, t) => {
    expect((await run('synthesize t', { t })).reports).toMatchObject([
      { patient_id: 'train_1', events: [ASCITES] },
    ]);
  });

  it("pairs CT-RATE's exams and not its reconstructions, and writes a reference that can be scored", async () => {
    const rows = ['1_a_1,No ascites.', '1_a_2,No ascites.', '1_b_1,Ascites.', '2_a_1,Scar.', '2_a_2,Scar.'];
    const t = ['VolumeName,Findings_EN', ...rows.map((row) => `train_${row}`)].join('\n');
    const { out, err } = await print('synthesize t --json', { t });
    expect(JSON.parse(out)).toMatchObject({
      reports: [{ patient_id: 'train_1', VolumeName_A: 'train_1_a_1', VolumeName_B: 'train_1_b_1' }],
      skipped: [{ id: 'train_2' }],
    });
    expect(err).toContain('may not be their order in time');
    expect(await run(SCORE, { r: out, p: 'patient_id,text\ntrain_1,New ascites.' })).toMatchObject({
      changeF1: 1,
    });
  });

  it('reads two text files, and quotes its sources', async () => {
    const { out } = await print('synthesize a b --sources', {
      a: 'FINDINGS:\r\nNo ascites.',
      b: 'IMPRESSION:\n1. Ascites.',
    });
    expect(out).toMatch(/Ascites is new.*\n +baseline: +No ascites\.\n +follow-up: Ascites\./);
  });

  it('does not guess the order of reports', async () => {
    await expect(run('synthesize t', { t: 'id,text\n1,a\n1,b' })).rejects.toThrow(
      'a date or timepoint column',
    );
  });
});

describe('with an endpoint', () => {
  it('lists a failed row apart, exits 1, and asks only for that row the next time', async () => {
    const standIn = await StandInModel.start(() => ({ json: { events: [{ sentence: 'S1', ...ASCITES }] } }));
    onTestFinished(() => standIn.close());
    standIn.script.push({ status: 400, message: 'Too long.' });
    const files = { t: lines({ id: 'a', text: 'Ascites appeared.' }, { id: 'b', text: 'New ascites.' }) };
    const command = `events t --endpoint ${standIn.settings.url} --model m --concurrency 1 --cache ${temporaryFolder({})}`;
    expect(await run(command, files)).toMatchObject({
      reports: [{ id: 'b', events: [{ ...ASCITES, quote: 'New ascites.' }] }],
      failed: [{ id: 'a', error: expect.stringContaining('Too long.') }],
      engine: { name: 'endpoint-events', model: 'm' },
    });
    expect(process.exitCode).toBe(1);
    process.exitCode = undefined;
    expect(await run(command, files)).toMatchObject({ failed: [], usage: { calls: 1, cachedCalls: 1 } });
    expect(process.exitCode).toBeUndefined();
    await expect(run('events t --model m', files)).rejects.toThrow('go together');
  });

  it('writes a reference that can be scored', async () => {
    const sentence = { sources: ['A1', 'B1'], text: 'Ascites is new.' };
    const standIn = await StandInModel.start(() => ({ json: { events: [{ sentence: 'S1', ...ASCITES }] } }));
    onTestFinished(() => standIn.close());
    standIn.script.push({ json: { findings: [sentence], impression: [sentence] } });
    const files = { a: 'No ascites.', b: 'Ascites.' };
    const written = await run(`synthesize a b --endpoint ${standIn.settings.url} --model m`, files);
    const p = lines({ patient_id: 'b', events: [ASCITES] });
    expect(await run(SCORE, { r: JSON.stringify(written), p })).toMatchObject({ tp: 1, fp: 0, fn: 0 });
  });
});
