import { existsSync, readFileSync } from 'node:fs';

const TICKS_PER_SECOND = 100;

/** Linux alone tells these. */
export const canSeeUsage = existsSync('/proc/self/stat');

function procFile(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

/** Of a process and of its children, whether they are running or have ended. */
export function cpuSeconds(pid: number): number {
  const ticks = procFile(pid, 'stat').split(') ').at(-1)!.split(' ').slice(11, 15);
  const children = procFile(pid, `task/${pid}/children`).split(' ').filter(Boolean);
  return [
    ...ticks.map((count) => Number(count) / TICKS_PER_SECOND),
    ...children.map((child) => cpuSeconds(Number(child))),
  ].reduce((sum, seconds) => sum + seconds, 0);
}

/** The most that the process has held, with its threads. */
export const peakMemoryMb = (pid: number): number =>
  (Number(/VmHWM:\s*(\d+)/.exec(procFile(pid, 'status'))?.[1]) * 1024) / 1e6;

/** Of all cores, for anything at all. */
export function machineCpuSeconds(): number {
  const [user, nice, system, , , irq, softIrq] = readFileSync('/proc/stat', 'utf8')
    .split(/\s+/, 8)
    .slice(1)
    .map(Number);
  return (user + nice + system + irq + softIrq) / TICKS_PER_SECOND;
}
