import { announce } from './announce.js';
import { applyFeatures } from './apply-features.js';
import { backfill } from './backfill.js';
import { checkWorkflows } from './check-workflows.js';
import { erase } from './erase.js';
import type { Job } from './job.js';
import { recover } from './recover.js';
import { rekey } from './rekey.js';
import { upgrade } from './upgrade/index.js';

const all: Job[] = [announce, applyFeatures, backfill, checkWorkflows, erase, recover, rekey, upgrade];

export const jobs = new Map(all.map((job) => [job.name, job]));
