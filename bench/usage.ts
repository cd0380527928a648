/** A process's CPU time and memory, from /proc. */
import { readdirSync, readFileSync } from 'node:fs';

/** USER_HZ, the unit of the times in /proc. */
const TICKS_A_SECOND = 100;

/** `ticks` covers the process's threads, and its children that have ended. */
function readStat(pid: number): { parent: number; ticks: number } {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return { parent: Number(fields[1]), ticks: fields.slice(11, 15).reduce((sum, field) => sum + Number(field), 0) };
}

export function parentOf(pid: number): number {
  return readStat(pid).parent;
}

/** Includes the process's children, since PostgreSQL does its work in those. */
export function cpuSeconds(pid: number): number {
  let { ticks } = readStat(pid);
  for (const entry of readdirSync('/proc').filter((name) => /^\d+$/.test(name))) {
    try {
      const other = readStat(Number(entry));
      if (other.parent === pid) ticks += other.ticks;
    } catch {
      // The process ended after it was listed.
    }
  }
  return ticks / TICKS_A_SECOND;
}

export function peakResidentMb(pid: number): number {
  return Number(/^VmHWM:\s*(\d+) kB/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
}
