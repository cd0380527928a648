/**
 * The names of the shapes that replies and events share, in the OpenAPI document. Generated clients name their classes
 * after these, so never change one. A body that is not listed here is named after its route or its event.
 */
import type { z } from 'zod';
import { accessSummarySchema } from '../../store/access-summaries.js';
import { deliverySchema } from '../../store/deliveries.js';
import { detailsSchema } from '../../store/details.js';
import { endpointSchema } from '../../store/endpoints.js';
import { eventSchema } from '../../store/events.js';
import { matchSchema } from '../../store/search.js';
import { accessDocumentSchema, attemptSchema, subscriptionSchema, workflowTargetSchema } from '../../store/shapes.js';
import { listedSubscriptionSchema } from '../../store/subscriptions.js';
import { timelineEntrySchema } from '../../store/timeline.js';
import { listedAccountSchema } from '../../store/views.js';
import { problemSchema } from './problem.js';
import { started } from './route.js';
import { notificationSchema } from './routes/notifications.js';

export const namedSchemas: Record<string, z.ZodType> = {
  AccessDocument: accessDocumentSchema,
  AccessSummary: accessSummarySchema,
  AddOn: subscriptionSchema.shape.addOns.element,
  Attempt: attemptSchema,
  CustomFeature: accessDocumentSchema.shape.customFeatures.element,
  Delivery: deliverySchema,
  Endpoint: endpointSchema,
  ListedAccount: listedAccountSchema,
  ListedEvent: eventSchema,
  ListedSubscription: listedSubscriptionSchema,
  Notification: notificationSchema,
  Override: accessDocumentSchema.shape.override.unwrap(),
  PendingChange: subscriptionSchema.shape.pendingChange.unwrap(),
  Problem: problemSchema,
  SearchMatch: matchSchema,
  StartedWork: started,
  Subscription: subscriptionSchema,
  SubscriptionDetails: detailsSchema,
  TimelineEntry: timelineEntrySchema,
  TimelineState: timelineEntrySchema.shape.before.unwrap(),
  UnpaidInvoice: subscriptionSchema.shape.unpaid.unwrap(),
  WorkflowTarget: workflowTargetSchema,
};
