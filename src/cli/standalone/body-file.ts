import { readFileSync, statSync } from 'node:fs';
import { Failure, toFailure } from '../../runtime/failure.js';
import { MAX_BODY_BYTES } from '../../providers/verify/limits.js';

export function readBodyFile(path: string): Buffer {
  try {
    if (statSync(path).size <= MAX_BODY_BYTES) return readFileSync(path);
  } catch (error) {
    throw new Failure('file', `Cannot read ${path} (${toFailure(error).message}). Name a file that holds the body.`);
  }
  throw new Failure('file', `${path} is over 1 MiB, which the ingress refuses. Name a file that holds one body.`);
}
