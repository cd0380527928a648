/**
 * The file's accounts, by code. This is a hash table in a buffer, because a `Map` of a million objects takes several
 * times the memory.
 */
import { looseCode, type FileAccount } from './causes.js';

export interface FileAccounts {
  /**
   * Rows for one account are its subscriptions: it has access if any row says so, with the plans and the seats of all
   * such rows. Returns whether this is the account's first row.
   */
  add: (row: FileAccount) => boolean;
  /** Finds the account with exactly this code. An account can be taken only once. */
  take: (code: string) => FileAccount | undefined;
  /** Takes an account whose code is the same as this one by `looseCode`. */
  takeSimilar: (code: string) => FileAccount | undefined;
  hasSimilar: (code: string) => boolean;
  /** The accounts that have not been taken, in the file's order. */
  rest: () => Generator<FileAccount>;
}

const BUCKETS = 2 ** 21;
/** Where each field is in a record. `next` is the address of the bucket's next record, or 0. */
const AT = { next: 0, line: 4, plan: 8, seats: 12, access: 16, taken: 17, codeBytes: 18, code: 20 };
const FIRST_ADDRESS = 1;
const NO_SEATS = -1;
const MOST_SEATS = 2 ** 31 - 1;

export function createFileAccounts(): FileAccounts {
  const buckets = new Uint32Array(BUCKETS);
  let records = Buffer.alloc(2 ** 16);
  let end = FIRST_ADDRESS;
  const plans: string[] = [];
  const planNumbers = new Map<string, number>();

  const endOf = (address: number): number => address + AT.code + records.readUInt16LE(address + AT.codeBytes);
  const codeAt = (address: number): string => records.toString('utf8', address + AT.code, endOf(address));
  const isTaken = (address: number): boolean => records[address + AT.taken] === 1;

  function read(address: number): FileAccount {
    const seats = records.readInt32LE(address + AT.seats);
    return {
      account: codeAt(address),
      line: records.readUInt32LE(address + AT.line),
      access: records[address + AT.access] === 1,
      plan: plans[records.readUInt32LE(address + AT.plan)] ?? '',
      seats: seats === NO_SEATS ? null : seats,
    };
  }

  function writeTerms(address: number, { access, plan, seats }: FileAccount): void {
    if (!planNumbers.has(plan)) planNumbers.set(plan, plans.push(plan) - 1);
    records.writeUInt32LE(planNumbers.get(plan) ?? 0, address + AT.plan);
    records.writeInt32LE(Math.min(seats ?? NO_SEATS, MOST_SEATS), address + AT.seats);
    records[address + AT.access] = Number(access);
  }

  function append(bucket: number, row: FileAccount): void {
    if (end + AT.code + Buffer.byteLength(row.account) > records.length) {
      // The part of a new buffer that has not been written to takes no memory.
      const larger = Buffer.alloc(4 * records.length);
      records.copy(larger);
      records = larger;
    }
    records.writeUInt32LE(buckets[bucket] ?? 0, end + AT.next);
    records.writeUInt32LE(row.line, end + AT.line);
    records.writeUInt16LE(records.write(row.account, end + AT.code), end + AT.codeBytes);
    writeTerms(end, row);
    buckets[bucket] = end;
    end = endOf(end);
  }

  /** Returns the address of a record that has not been taken, or 0. */
  function find(bucket: number, matches: (code: string) => boolean): number {
    let address = buckets[bucket] ?? 0;
    while (address && (isTaken(address) || !matches(codeAt(address))))
      address = records.readUInt32LE(address + AT.next);
    return address;
  }

  function findSimilar(code: string): number {
    return find(bucketOf(code), (each) => looseCode(each) === looseCode(code));
  }

  function takeAt(address: number): FileAccount | undefined {
    if (!address) return undefined;
    records[address + AT.taken] = 1;
    return read(address);
  }

  return {
    add(row) {
      const bucket = bucketOf(row.account);
      const address = find(bucket, (each) => each === row.account);
      if (address) writeTerms(address, merge(read(address), row));
      else append(bucket, row);
      return !address;
    },
    take: (code) => takeAt(find(bucketOf(code), (each) => each === code)),
    takeSimilar: (code) => takeAt(findSimilar(code)),
    hasSimilar: (code) => findSimilar(code) !== 0,
    *rest() {
      for (let address = FIRST_ADDRESS; address < end; address = endOf(address))
        if (!isTaken(address)) yield read(address);
    },
  };
}

function merge(earlier: FileAccount, row: FileAccount): FileAccount {
  if (!row.access) return earlier;
  if (!earlier.access) return row;
  const isListed = ` ${earlier.plan} `.includes(` ${row.plan} `);
  return {
    ...earlier,
    plan: isListed ? earlier.plan : `${earlier.plan} ${row.plan}`.trim(),
    // A sum that leaves a subscription out would look like a difference.
    seats: earlier.seats === null || row.seats === null ? null : earlier.seats + row.seats,
  };
}

/** The FNV-1a hash of the loose code, so that similar codes share a bucket. */
function bucketOf(code: string): number {
  const loose = looseCode(code);
  let hash = 0x811c9dc5;
  for (let index = 0; index < loose.length; index++) hash = Math.imul(hash ^ loose.charCodeAt(index), 0x01000193);
  return (hash ^ (hash >>> 21)) & (BUCKETS - 1);
}
