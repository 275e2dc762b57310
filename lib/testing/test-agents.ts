import { box, maskPhantom } from './mask-phantom';
import type { Answer, Call } from './stand-in-model';

/** A liver of 32 cm³ on the patient's right, unless it is made narrower, and a bright spleen of 4.8 cm³ on their left, higher up. */
export const twoOrgans = (liverWidthMm = 40) =>
  maskPhantom({
    sizeMm: [120, 80, 64],
    structures: [
      { name: 'liver', hu: 60, shapes: [box([-24, 0, -12], [liverWidthMm, 40, 20])] },
      { name: 'spleen', hu: 200, shapes: [box([30, 10, 14], [20, 20, 12])] },
    ],
  });

export const textIn = ({ body }: Call, role: string): string[] =>
  body.messages
    .filter((message) => message.role === role)
    .map(({ content }) =>
      typeof content === 'string'
        ? content
        : (content ?? []).map((part) => ('text' in part ? part.text : '')).join('\n'),
    );

/** Measures the organ that the question names, twice over if it is the spleen, and answers with what it was told. */
export function measuringAgent(call: Call): Answer {
  const target = /spleen|splen/.test(textIn(call, 'user')[0]) ? 'spleen' : 'liver';
  const results = textIn(call, 'tool');
  if (results.length < (target === 'spleen' ? 2 : 1))
    return { toolCalls: [{ name: 'measure', arguments: { target, measurement_type: 'volume_cm3' } }] };
  return { text: String(JSON.parse(results[0]).value ?? 'I cannot tell.') };
}
