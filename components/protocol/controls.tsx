export { Pick, Tick, TickGroup, Ticks } from '../ui/controls';
export { Part } from './part';
