import { CATALOGUE } from './catalogue';
import { LOCATION, SIZE, SIZE_CLASS } from './observation';
import type { FineSchema, SchemaAttribute } from './schema';

type Definition = Omit<SchemaAttribute, 'name' | 'comment'> & { name?: string };

const choice = (from: string, values: string, name?: string): Definition => ({
  name,
  type: 'choice',
  from: from.split(', '),
  values: values.split(', '),
  unit: null,
});
const measure = (from: string, unit: string): Definition => ({
  type: 'number',
  from: [from],
  values: [],
  unit,
});

const ATTRIBUTES: Record<string, Definition> = {
  location: { type: 'location', from: [LOCATION], values: [], unit: null },
  size: measure(SIZE, 'mm'),
  'short axis': measure(SIZE, 'mm'),
  attenuation: measure('attenuation', 'HU'),
  volume: measure('volume', 'mL'),
  density: choice(
    'density',
    'solid, part solid, ground glass, soft tissue, hypodense, hyperdense, cystic, fatty',
  ),
  'bone density': choice('density', 'lytic, sclerotic', 'density'),
  calcification: choice('calcification', 'calcified, noncalcified'),
  'size class': choice(SIZE_CLASS, 'tiny, small, medium, large'),
  wall: choice('wall', 'thin walled, thick walled'),
  interior: choice('interior', 'cavitary, necrotic'),
  enhancement: choice('enhancement', 'enhancing, hypoenhancing, rim enhancing, nonenhancing'),
  margin: choice('margin', 'smooth, lobulated, spiculated, irregular, well defined, ill defined'),
  shape: choice('shape', 'round, oval, nodular, linear, wedge shaped'),
  pattern: choice('margin, shape', 'smooth, nodular, irregular'),
  number: choice('number', 'single, two, three, four, five, few, multiple'),
  severity: choice('severity', 'minimal, mild, moderate, severe'),
  distribution: choice(
    'distribution',
    'focal, multifocal, patchy, scattered, diffuse, dependent, centrilobular, circumferential',
  ),
  zone: choice('zone', 'central, peripheral, subpleural, perifissural'),
  extent: choice('extent', 'subsegmental, segmental'),
  loculation: choice('loculation', 'loculated, free'),
  age: choice('age', 'acute, subacute, chronic'),
  complexity: choice('type', 'simple, complex, septated'),
  obstruction: choice('type', 'obstructive, nonobstructive'),
  displacement: choice('type', 'displaced, nondisplaced'),
  mechanism: choice('type', 'compressive, obstructive'),
  'hernia type': choice('type', 'sliding, paraesophageal', 'type'),
  'emphysema type': choice('distribution', 'centrilobular, paraseptal, panlobular', 'type'),
  'bronchiectasis type': choice('shape, type, density', 'cylindrical, varicose, cystic, traction', 'type'),
  'aneurysm shape': choice('shape', 'fusiform, saccular', 'shape'),
  device: choice('device', 'catheter, tube, stent, pacemaker, clip'),
  'lung diagnosis': choice('diagnosis', 'metastasis, granuloma, hamartoma', 'diagnosis'),
  'fluid diagnosis': choice('diagnosis', 'abscess, hematoma, seroma', 'diagnosis'),
  'uterine diagnosis': choice('diagnosis', 'fibroid, polyp, cyst', 'diagnosis'),
  'bone diagnosis': choice('diagnosis', 'metastasis, bone island, hemangioma, cyst', 'diagnosis'),
  diagnosis: choice(
    'diagnosis',
    'metastasis, cyst, hemangioma, adenoma, granuloma, myelolipoma, angiomyolipoma, lipoma, polyp',
  ),
};

/** An attribute keeps no value that an earlier one of its finding takes: emphysema's type is not its distribution. */
function attributesOf(keys: string[]): SchemaAttribute[] {
  const taken = new Set<string>();
  return keys.map((key) => {
    const { name = key, values, ...definition } = ATTRIBUTES[key];
    const own = values.filter((value) => !taken.has(value));
    for (const value of own) taken.add(value);
    return { name, ...definition, values: own, comment: '' };
  });
}

export const BUILT_IN_SCHEMA: FineSchema = {
  findings: CATALOGUE.map(({ name, asks }) => ({ name, attributes: attributesOf(asks), comment: '' })),
};

/** The usual form of an extracted attribute, for adding it to a finding. */
export const usualAttribute = (name: string): SchemaAttribute | undefined =>
  Object.hasOwn(ATTRIBUTES, name) && ATTRIBUTES[name].from.includes(name)
    ? attributesOf([name])[0]
    : undefined;
