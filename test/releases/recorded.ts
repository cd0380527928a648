/** Reads what `record.ts` saved. */
import { readdirSync, readFileSync } from 'node:fs';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const decode = ({ payloads }) => payloads.map(({ data }) => JSON.parse(Buffer.from(data, 'base64').toString()));

export const releases = readdirSync(new URL('.', import.meta.url), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name: version }) => ({
    version,
    isBefore030: ['0.1.0', '0.2.0'].includes(version),
    dump: read(`${version}/store.sql`),
    answers: JSON.parse(read(`${version}/answers.json`)),
    setup: JSON.parse(read(`${version}/setup.json`)),
    workflow: (name) => readWorkflow(JSON.parse(read(`../histories/${version}/${name}.json`))),
  }));

function readWorkflow({ workflowId, heartbeatDetails, history: { events } }) {
  const scheduled = events.findLast((event) => event.activityTaskScheduledEventAttributes);
  const { activityType, input } = scheduled?.activityTaskScheduledEventAttributes ?? {};
  const localActivities = events.flatMap((event) => event.markerRecordedEventAttributes?.details ?? []);
  return {
    workflowId,
    args: decode(events[0].workflowExecutionStartedEventAttributes.input),
    /** The regular activity that was scheduled last. */
    activity: scheduled && { name: activityType.name, args: decode(input), heartbeatDetails },
    /** What a local activity first returned. */
    resultOf: (name) =>
      decode(localActivities.find(({ data, result }) => result && decode(data)[0].activity_type === name).result)[0],
  };
}
