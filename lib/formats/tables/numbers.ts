export { parseNumber } from '@/lib/domain/parse-number';
