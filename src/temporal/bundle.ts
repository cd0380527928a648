import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bundleWorkflowCode, DefaultLogger, type WorkflowBundle } from '@temporalio/worker';

let bundle: Promise<WorkflowBundle> | undefined;

/** The bundle is made at start, not at build time, because it must match the installed SDK exactly. */
export function workflowBundle(): Promise<WorkflowBundle> {
  const path = (name: string): string =>
    fileURLToPath(new URL(`../../workflows/${name}${extname(import.meta.url)}`, import.meta.url));
  return (bundle ??= bundleWorkflowCode({
    workflowsPath: path('index'),
    payloadConverterPath: path('payload-converter'),
    logger: new DefaultLogger('ERROR'),
  }));
}
