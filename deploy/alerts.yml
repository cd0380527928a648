# Prometheus alert rules for one billhook installation. docs/guides/alerts.md has an entry for each.
#
# Every API replica reports the same figures from the store, hence max(). Counters belong to one process, hence sum().
# For several installations, add the label that tells them apart to each max(), min() and sum().
groups:
  - name: billhook
    rules:
      - alert: BillhookDown
        expr: absent(billhook_store_up == 1)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No billhook API is up with a store that answers reads and takes writes.
          runbook: docs/guides/alerts.md#billhookdown

      # Suits a site with a notification on most days. A provider that has never sent one has no series, so it raises no alert.
      - alert: BillhookSilence
        expr: time() - max by (provider) (billhook_last_notification_timestamp_seconds) > 24 * 3600
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Nothing has come from {{ $labels.provider }} for {{ $value | humanizeDuration }}.
          runbook: docs/guides/alerts.md#billhooksilence

      - alert: BillhookLag
        expr: max(billhook_oldest_pending_seconds) > 10 * 60 or max(billhook_backlog_seconds) > 10 * 60
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: A notification has waited {{ $value | humanizeDuration }} to take effect.
          runbook: docs/guides/alerts.md#billhooklag

      # An hour is four runs at the default BILLHOOK_RECONCILE_EVERY.
      - alert: BillhookReconcileStalled
        expr: time() - max(billhook_reconcile_last_success_timestamp_seconds) > 3600
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No reconcile has succeeded for {{ $value | humanizeDuration }}.
          runbook: docs/guides/alerts.md#billhookreconcilestalled

      - alert: BillhookKeyRefused
        expr: max(billhook_recurly_key_refused) == 1
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Recurly refuses billhook's API key.
          runbook: docs/guides/alerts.md#billhookkeyrefused

      - alert: BillhookOtherSite
        expr: max(billhook_recurly_other_site) == 1
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: The Recurly API key belongs to a different site from the stored data, so access requests get 503.
          runbook: docs/guides/alerts.md#billhookothersite

      # One run can count a change whose webhook is still on its way. 50 minutes is four runs in a row, at the default interval.
      - alert: BillhookDrift
        expr: max(billhook_reconcile_drift) > 0
        for: 50m
        labels: { severity: warning }
        annotations:
          summary: Each reconcile finds changes that no webhook reported; the last found {{ $value }}.
          runbook: docs/guides/alerts.md#billhookdrift

      - alert: BillhookFailedNotifications
        expr: max(billhook_failed_notifications) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: 'Notifications that failed and wait to be replayed: {{ $value }}.'
          runbook: docs/guides/alerts.md#billhookfailednotifications

      - alert: BillhookDeadLetters
        expr: max(billhook_dead_letters) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: 'Events that could not be delivered: {{ $value }}.'
          runbook: docs/guides/alerts.md#billhookdeadletters

      - alert: BillhookUnlistedPlans
        expr: max(billhook_unlisted_plans) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: 'Plans that accounts hold and the features file leaves out: {{ $value }}.'
          runbook: docs/guides/alerts.md#billhookunlistedplans

      - alert: BillhookStaleSignatures
        expr: sum by (provider) (increase(billhook_refusals_total{cause="stale_signature"}[30m])) > 2
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Notifications from {{ $labels.provider }} are refused because their signatures are too old or too new.
          runbook: docs/guides/alerts.md#billhookstalesignatures
